package targets;

import java.util.LinkedList;
import java.util.List;

/** Runs out of stack, and then of heap, and recovers from both. */
public final class Exhausted {
    private Exhausted() {}

    public static void main(String[] arguments) {
        try {
            descend(0); // @start
        } catch (StackOverflowError expected) {
            System.out.println("out of stack");
        }
        List<long[]> hoard = new LinkedList<>();
        try {
            while (hoard.add(new long[100])) {
                // Until there is no room.
            }
        } catch (OutOfMemoryError expected) {
            hoard.clear();
        }
        System.out.println("out of heap");
    }

    static int descend(int depth) {
        return descend(depth + 1) + 1;
    }

    static int answer() {
        return 42;
    }
}
