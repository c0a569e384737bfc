// also: stress
import java.lang.reflect.Array;

/** java.lang.reflect.Array, with every pair of primitive types. */
public class ReflectiveArrays {
    static final Class<?>[] TYPES = {boolean.class, byte.class, char.class, short.class, int.class,
            long.class, float.class, double.class, Number.class};
    static final Object[] VALUES = {
            true, (byte) -2, 'c', (short) -4, -5, 1L << 40, 7.5f, 8.25, "text", null};

    static void access(Object array) {
        for (Object value : VALUES) {
            Outcome.show("set " + value, () -> {
                Array.set(array, 0, value);
                return Array.get(array, 0);
            });
        }
        Outcome.show("getBoolean", () -> Array.getBoolean(array, 0));
        Outcome.show("getChar", () -> Array.getChar(array, 0));
        Outcome.show("getShort", () -> Array.getShort(array, 0));
        Outcome.show("getLong", () -> Array.getLong(array, 0));
        Outcome.show("getFloat", () -> Array.getFloat(array, 0));
        Outcome.show("getDouble", () -> Array.getDouble(array, 0));
        Outcome.attempt("setByte", () -> Array.setByte(array, 1, (byte) -1));
        Outcome.attempt("setChar", () -> Array.setChar(array, 2, '\uffff'));
        Outcome.attempt("setLong", () -> Array.setLong(array, 3, Long.MIN_VALUE));
        Outcome.attempt("setFloat", () -> Array.setFloat(array, 4, 0.1f));
        Outcome.show("past the end", () -> Array.get(array, 5));
        Outcome.show("all", () -> array);
    }

    public static void main(String[] args) {
        for (Class<?> type : TYPES) access(Array.newInstance(type, 5));
        Outcome.show("length of null", () -> Array.getLength(null));
        Outcome.show("length of text", () -> Array.getLength("text"));
        Outcome.show("void", () -> Array.newInstance(void.class, 1));
        Outcome.show("negative", () -> Array.newInstance(int.class, -3));
        Outcome.show("nested", () -> Array.newInstance(short[].class, 2, 3));
        Outcome.show("negative inside", () -> Array.newInstance(String.class, 0, -1));
        Outcome.show("no dimensions", () -> Array.newInstance(int.class, new int[0]));
        Object deepest = Array.newInstance(int.class, new int[255]);
        Outcome.show("too deep", () -> Array.newInstance(deepest.getClass(), 0));
    }
}
