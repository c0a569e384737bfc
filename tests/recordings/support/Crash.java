import java.lang.reflect.Field;

/** Ends the process from native code or by a wild access, a moment after its last line. */
public class Crash {
    static native void crash(String way);

    public static void main(String[] arguments) throws ReflectiveOperationException {
        System.loadLibrary("crash");
        System.out.println("last words");
        if (arguments[0].equals("read") || arguments[0].equals("write")) {
            touchNothing(arguments[0]);
        }
        crash(arguments[0]);
    }

    /** Unsafe is reached by reflection, since javac warns of any mention of it. */
    private static void touchNothing(String way) throws ReflectiveOperationException {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field field = type.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        if (way.equals("read")) {
            type.getMethod("getInt", long.class).invoke(field.get(null), 8L);
        } else {
            type.getMethod("putInt", long.class, int.class).invoke(field.get(null), 8L, 1);
        }
    }
}
