import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Looks, in each way that there is, at which NaN an operation has given. That differs between
 * processors, and between the forms of code on one processor.
 */
public class NanBits {
    static final double[] OPERANDS = {0, -1, Double.POSITIVE_INFINITY, Double.NaN,
            Double.longBitsToDouble(0xfff8_0000_0000_0000L),
            Double.longBitsToDouble(0x7ff8_1230_0000_0000L)};
    static final int RESULT_COUNT = 6;

    static double shared;
    double wide;
    float narrow;

    static double divide(double a, double b) {
        return a / b;
    }

    static void compute(double a, double b, double[] results) {
        results[0] = a + b;
        results[1] = -a * b;
        results[2] = a + -b;
        results[3] = a * -1.0;
        results[4] = b + a * b;
        results[5] = divide(0, 0);
    }

    /** One way to see a value's bits. */
    interface Look {
        long at(double value) throws Throwable;
    }

    static void show(String name, Look look) throws Throwable {
        double[] results = new double[RESULT_COUNT];
        long hash = 0;
        for (int round = 0; round < 60; round++) {
            for (double a : OPERANDS) {
                for (double b : OPERANDS) {
                    compute(a, b, results);
                    for (double result : results) hash = Long.rotateLeft(hash, 7) + look.at(result);
                }
            }
        }
        System.out.println(name + " " + Long.toHexString(hash));
    }

    static void lookThroughBuffers() throws Throwable {
        ByteBuffer direct = ByteBuffer.allocateDirect(64);
        ByteBuffer heap = ByteBuffer.allocate(64);
        double[] doubles = new double[8];
        float[] floats = new float[16];
        show("a copy of doubles", value -> {
            doubles[3] = value;
            direct.asDoubleBuffer().put(doubles);
            return direct.getLong(24);
        });
        show("a copy of floats", value -> {
            floats[3] = (float) value;
            heap.asFloatBuffer().put(floats);
            return heap.getInt(12);
        });
        double[] other = {0, 0, 0, Double.NaN, 0, 0, 0, 0};
        show("a comparison of arrays", value -> {
            doubles[3] = value;
            return Arrays.mismatch(doubles, other);
        });
    }

    static void lookThroughFields() throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        VarHandle wide = lookup.findVarHandle(NanBits.class, "wide", double.class);
        VarHandle narrow = lookup.findVarHandle(NanBits.class, "narrow", float.class);
        VarHandle global = lookup.findStaticVarHandle(NanBits.class, "shared", double.class);
        NanBits holder = new NanBits();
        show("compare-and-set", value -> {
            holder.wide = shared = value;
            holder.narrow = (float) value;
            return (wide.compareAndSet(holder, Double.NaN, 1.0) ? 1 : 0)
                    + (narrow.compareAndSet(holder, (float) value, 1f) ? 2 : 0)
                    + (global.compareAndSet(value, 1.0) ? 4 : 0);
        });
    }

    /** javac's warning about sun.misc.Unsafe cannot be turned off, so this uses reflection. */
    static MethodHandle unsafe(String name, Class<?> result, Class<?>... parameters)
            throws ReflectiveOperationException {
        Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        field.setAccessible(true);
        MethodType type = MethodType.methodType(result, parameters);
        return MethodHandles.lookup().bind(field.get(null), name, type);
    }

    static void lookThroughUnsafe() throws Throwable {
        MethodHandle put = unsafe("putDouble", void.class, Object.class, long.class, double.class);
        MethodHandle get = unsafe("getLong", long.class, long.class);
        long address = (long) unsafe("allocateMemory", long.class, long.class).invoke(Double.BYTES);
        long start = (long) unsafe("arrayBaseOffset", int.class, Class.class).invoke(long[].class);
        long[] longs = new long[1];
        show("a write off the heap", value -> {
            put.invokeExact((Object) null, address, value);
            return (long) get.invokeExact(address);
        });
        show("a write into longs", value -> {
            put.invokeExact((Object) longs, start, value);
            return longs[0];
        });
    }

    public static void main(String[] arguments) throws Throwable {
        show("raw long bits", Double::doubleToRawLongBits);
        show("raw int bits", value -> Float.floatToRawIntBits((float) value));
        show("a copied sign", value -> (long) Math.copySign(1, value));
        lookThroughBuffers();
        lookThroughFields();
        lookThroughUnsafe();
    }
}
