// also: stress
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import sun.misc.Unsafe;

/** sun.misc.Unsafe, in the heap and outside it. */
public class UnsafeAccess {
    static Object shared = "before";
    byte small = -1;
    long large = 5;
    Object reference;

    static void fields(Unsafe unsafe) throws ReflectiveOperationException {
        UnsafeAccess blank = (UnsafeAccess) unsafe.allocateInstance(UnsafeAccess.class);
        long large = unsafe.objectFieldOffset(UnsafeAccess.class.getDeclaredField("large"));
        long small = unsafe.objectFieldOffset(UnsafeAccess.class.getDeclaredField("small"));
        long reference = unsafe.objectFieldOffset(UnsafeAccess.class.getDeclaredField("reference"));
        System.out.println(unsafe.compareAndSwapLong(blank, large, 5, 6));
        System.out.println(unsafe.compareAndSwapLong(blank, large, 0, 1L << 40));
        System.out.println(unsafe.compareAndSwapObject(blank, reference, null, "set"));
        unsafe.putByte(blank, small, (byte) 200);
        System.out.println(
                blank.large + " " + unsafe.getByte(blank, small) + " " + blank.reference);
        Field field = UnsafeAccess.class.getDeclaredField("shared");
        unsafe.putObjectVolatile(
                unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), "after");
        System.out.println(shared);
        Outcome.show("static", () -> unsafe.objectFieldOffset(field));
        Outcome.show("abstract", () -> unsafe.allocateInstance(Number.class));
        Outcome.show("primitive", () -> unsafe.allocateInstance(int.class));
        Outcome.show("class", () -> unsafe.allocateInstance(Class.class));
    }

    static void memory(Unsafe unsafe) {
        long address = unsafe.allocateMemory(16);
        unsafe.setMemory(address, 16, (byte) 0xfe);
        unsafe.putFloat(address + 3, 1.5f);
        address = unsafe.reallocateMemory(address, 1 << 16);
        unsafe.copyMemory(address, address + 2, 12);
        System.out.println(unsafe.getFloat(address + 5) + " " + (int) unsafe.getChar(address) + " "
                + unsafe.getShort(address));
        byte[] bytes = new byte[16];
        unsafe.copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, bytes.length);
        System.out.println(Arrays.toString(bytes));
        unsafe.freeMemory(address);
    }

    static void swappedCopies() {
        int[] values = new int[3000];
        Arrays.setAll(values, index -> index * 0x01010101);
        ByteBuffer buffer =
                ByteBuffer.allocateDirect(4 * values.length).order(ByteOrder.BIG_ENDIAN);
        buffer.asIntBuffer().put(values);
        buffer.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(values);
        System.out.println(Arrays.hashCode(values));
    }

    static class LikeAccessibleObject {
        boolean override;
    }

    /** Lombok opens the JDK's private methods in this way. */
    static void guessedOffset(Unsafe unsafe) throws ReflectiveOperationException {
        Field hidden = String.class.getDeclaredField("hash");
        Field guess = LikeAccessibleObject.class.getDeclaredField("override");
        unsafe.putBoolean(hidden, unsafe.objectFieldOffset(guess), true);
        System.out.println(hidden.getInt(""));
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        fields(unsafe);
        guessedOffset(unsafe);
        memory(unsafe);
        swappedCopies();
    }
}
