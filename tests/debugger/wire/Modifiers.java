package wire;

import static wire.Encoder.group;

/** The parts of an event request. */
public final class Modifiers {
    public static final byte SUSPEND_NONE = 0;
    public static final byte SUSPEND_THREAD = 1;
    public static final byte SUSPEND_ALL = 2;

    public static final int STEP_LINE = 1;
    public static final int STEP_INTO = 0;
    public static final int STEP_OVER = 1;
    public static final int STEP_OUT = 2;

    private Modifiers() {}

    public static Object[] count(int count) {
        return group((byte) 1, count);
    }

    public static Object[] conditional(int expression) {
        return group((byte) 2, expression);
    }

    public static Object[] threadOnly(Id thread) {
        return group((byte) 3, thread);
    }

    public static Object[] classOnly(Id type) {
        return group((byte) 4, type);
    }

    public static Object[] classMatch(String pattern) {
        return group((byte) 5, pattern);
    }

    public static Object[] classExclude(String pattern) {
        return group((byte) 6, pattern);
    }

    public static Object[] locationOnly(Location location) {
        return group((byte) 7, location);
    }

    public static Object[] exceptionOnly(Id type, boolean caught, boolean uncaught) {
        return group((byte) 8, type, caught, uncaught);
    }

    public static Object[] fieldOnly(Id type, Id field) {
        return group((byte) 9, type, field);
    }

    public static Object[] step(Id thread, int size, int depth) {
        return group((byte) 10, thread, size, depth);
    }

    public static Object[] instanceOnly(Id object) {
        return group((byte) 11, object);
    }

    public static Object[] sourceNameMatch(String pattern) {
        return group((byte) 12, pattern);
    }
}
