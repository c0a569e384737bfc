package targets;

/** A loop that is running at full speed by the time that a debugger asks for anything. */
public final class Hot {
    private static final int WARM_ROUNDS = 300_000;

    private int value;

    private Hot() {}

    public static void main(String[] arguments) {
        Hot hot = new Hot();
        for (int round = 0; round < WARM_ROUNDS; round++) {
            hot.spin(round, 1);
        }
        System.out.println("warm");
        System.out.println(hot.spin(0, Long.MAX_VALUE));
    }

    long spin(long start, long limit) {
        long sum = start;
        for (long count = 0; count < limit; count++) {
            setValue(Math.max(getValue(), "text".charAt(1)));
            sum += two();
        }
        return sum;
    }

    int getValue() {
        return value;
    }

    void setValue(int next) {
        value = next;
    }

    static int two() {
        return 2;
    }
}
