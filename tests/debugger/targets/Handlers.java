package targets;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Keeps lambdas and anonymous objects, while swaps change the method that makes them. */
public final class Handlers {
    static final List<Supplier<String>> KEPT = new ArrayList<>();

    private Handlers() {}

    static void register() {
        // handlers
    }

    static String results() {
        return String.join(" ", KEPT.stream().map(Supplier::get).toList());
    }

    public static void main(String[] arguments) {
        System.out.println("started"); // @start
    }
}
