package targets;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Keeps every lambda that it ever made, while a debugger adds, edits and removes their code. */
public final class Callbacks {
    static final List<Supplier<String>> KEPT = new ArrayList<>();

    private Callbacks() {}

    /** Makes one more of each lambda in the source. */
    static void register() {
        // lambdas
    }

    static String callAll() {
        return String.join(" ", KEPT.stream().map(Supplier::get).toList());
    }

    public static void main(String[] arguments) {
        System.out.println("started"); // @start
        Supplier<String> late = () -> "made by a frame that began before the swaps";
        System.out.println(late.get());
    }
}
