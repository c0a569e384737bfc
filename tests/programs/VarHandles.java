import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Every access mode on fields, elements and views of each type, and the ways to misuse them. */
public class VarHandles {
    boolean flag;
    byte tiny;
    char letter;
    short small;
    int number;
    long big;
    float single;
    double precise;
    String text = "";
    final int fixed = 1;
    static long shared;

    static class Late {
        static int value = 7;

        static {
            System.out.println("Late is initialised");
        }
    }

    /** Gives what each mode returns, in turn. A weak compare-and-set may fail, so is left out. */
    private static String everyMode(
            VarHandle handle, Object first, Object second, Object... place) {
        StringBuilder results = new StringBuilder();
        for (AccessMode mode : AccessMode.values()) {
            if (mode.name().startsWith("WEAK")) continue;
            List<Object> values = new ArrayList<>(List.of(place));
            int count = handle.accessModeType(mode).parameterCount() - place.length;
            boolean isEven = mode.ordinal() % 2 == 0;
            values.addAll(
                    (isEven ? List.of(first, second) : List.of(second, first)).subList(0, count));
            try {
                results.append(' ').append(handle.toMethodHandle(mode).invokeWithArguments(values));
            } catch (Throwable thrown) {
                results.append(' ').append(thrown.getClass().getSimpleName().charAt(0));
            }
        }
        return results.toString();
    }

    private static VarHandle field(String name) throws ReflectiveOperationException {
        return MethodHandles.lookup().unreflectVarHandle(VarHandles.class.getDeclaredField(name));
    }

    private static void exercise(String name, Object first, Object second)
            throws ReflectiveOperationException {
        VarHandle field = field(name);
        Object array = Array.newInstance(field.varType(), 3);
        VarHandle element = MethodHandles.arrayElementVarHandle(array.getClass());
        System.out.println(name + everyMode(field, first, second, new VarHandles()));
        System.out.println(name + "[]" + everyMode(element, first, second, array, 1));
    }

    private static void views() {
        VarHandle ints = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
        VarHandle longs = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
        System.out.println("array" + everyMode(ints, 3, -6, new byte[16], 4));
        System.out.println("misaligned" + everyMode(ints, 3, -6, new byte[16], 1));
        System.out.println("heap" + everyMode(longs, 3L, -6L, ByteBuffer.allocate(16), 8));
        System.out.println("direct" + everyMode(longs, 3L, -6L, ByteBuffer.allocateDirect(16), 8));
    }

    private static void misuse() throws ReflectiveOperationException {
        VarHandle number = field("number");
        VarHandle strings = MethodHandles.arrayElementVarHandle(Object[].class);
        Outcome.show("widened", () -> (double) number.getAndAdd(new VarHandles(), (byte) 1));
        Outcome.show("narrowed", () -> (short) number.get(new VarHandles()));
        Outcome.show("exact", () -> (long) number.withInvokeExactBehavior().get(new VarHandles()));
        Outcome.show("receiver", () -> (int) number.get("text"));
        Outcome.show("no receiver", () -> (int) number.get((VarHandles) null));
        Outcome.attempt("final", () -> field("fixed").set(new VarHandles(), 2));
        Outcome.attempt("store", () -> strings.set(new String[1], 0, 1));
        Outcome.attempt("index", () -> strings.setVolatile(new String[1], 1, ""));
        Method get = VarHandle.class.getMethod("get", Object[].class);
        Outcome.show("reflected", () -> get.invoke(number, (Object) null));
        VarHandle late = MethodHandles.lookup().findStaticVarHandle(Late.class, "value", int.class);
        Outcome.show("late", () -> late.get());
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        exercise("flag", true, false);
        exercise("tiny", (byte) -100, (byte) 99);
        exercise("letter", 'A', '!');
        exercise("small", Short.MIN_VALUE, (short) 77);
        exercise("number", Integer.MAX_VALUE, -5);
        exercise("big", Long.MIN_VALUE, 1L << 33);
        exercise("single", -0.0f, 1.5f);
        exercise("precise", Double.NaN, 2.5);
        exercise("text", "a", "b");
        System.out.println("static" + everyMode(field("shared"), 1L, 2L));
        views();
        misuse();
    }
}
