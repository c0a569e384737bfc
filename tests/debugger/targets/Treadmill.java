package targets;

import java.util.HashMap;
import java.util.Map;

/**
 * Computes, allocates and reads the clock, for as many laps of as many milliseconds as it is told.
 */
public final class Treadmill {
    private static final int KEYS = 100_000;

    private Treadmill() {}

    public static void main(String[] arguments) {
        int laps = Integer.parseInt(arguments[0]);
        long lapNanoseconds = Long.parseLong(arguments[1]) * 1_000_000;
        Map<Integer, String> table = new HashMap<>(); // @start
        int key = 0;
        for (int lap = 0; lap < laps; lap++) {
            long deadline = System.nanoTime() + lapNanoseconds; // @lap
            while (System.nanoTime() < deadline) {
                key = stride(table, key);
            }
        }
        System.out.println("ran " + laps); // @end
    }

    static int stride(Map<Integer, String> table, int first) {
        int key = first;
        for (int count = 0; count < 100; count++) {
            key = (key * 31 + 7) % KEYS;
            table.put(key, Integer.toString(count));
        }
        return key;
    }
}
