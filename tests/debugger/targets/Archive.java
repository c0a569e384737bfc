package targets;

import java.util.Arrays;

/** Keeps as many megabytes alive as its argument says, and then computes while it writes little. */
public final class Archive {
    private static final int RECORDS_PER_MEGABYTE = 1024;
    private static final int LONGS_PER_RECORD = 126;
    private static final int LAPS = 20;
    private static final int ROUNDS_PER_LAP = 2_000_000;

    private Archive() {}

    public static void main(String[] arguments) {
        long[][] records = new long[Integer.parseInt(arguments[0]) * RECORDS_PER_MEGABYTE][];
        for (int index = 0; index < records.length; index++) {
            records[index] = new long[LONGS_PER_RECORD];
            Arrays.fill(records[index], index + 1);
        }
        long sum = 0;
        for (int lap = 0; lap < LAPS; lap++) {
            sum += scan(records); // @lap
        }
        System.out.println(sum); // @end
    }

    static long scan(long[][] records) {
        long sum = 0;
        for (int round = 0; round < ROUNDS_PER_LAP; round++) {
            sum += records[round % records.length][0];
        }
        return sum;
    }
}
