package targets;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Reports on objects that live through every edit. Each line of its input asks for a report. */
public final class Pantry {
    enum Size { SMALL, LARGE }

    record Jar(String label) {}

    static class Shelf {
        static int initializations;
        int reports;
        int weight = 5;
        String note = "old";

        static {
            initializations++;
        }

        // members
        String report() {
            return "first";
        }
    }

    static final Shelf SHELF = new Shelf();
    static final Jar JAR = new Jar("jam");
    static final Size SIZE = Size.LARGE;

    private Pantry() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        VarHandle reports = MethodHandles.lookup().findVarHandle(Shelf.class, "reports", int.class);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("ready");
        while (input.readLine() != null) {
            System.gc();
            int count = (int) reports.getAndAdd(SHELF, 1);
            String text = SHELF.report(); // @report
            System.out.println("report " + count + "/" + Shelf.initializations + ": " + text);
        }
    }
}
