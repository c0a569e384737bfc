import java.util.Arrays;

/** Prints what an action gives or throws, so that a test can compare both with HotSpot. */
final class Outcome {
    interface Query {
        Object get() throws Throwable;
    }

    interface Action {
        void run() throws Throwable;
    }

    private Outcome() {}

    static void show(String label, Query query) {
        System.out.println(label + ": " + of(query));
    }

    static void attempt(String label, Action action) {
        show(label, () -> {
            action.run();
            return "done";
        });
    }

    private static String of(Query query) {
        try {
            return Arrays.deepToString(new Object[] {query.get()});
        } catch (Throwable thrown) {
            return thrown.getCause() == null ? thrown.toString()
                                             : thrown + " <- " + thrown.getCause();
        }
    }
}
