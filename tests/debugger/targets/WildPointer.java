package targets;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Crashes the VM, by reading from an address at which there is no memory. */
public final class WildPointer {
    private WildPointer() {}

    public static void main(String[] arguments) throws Exception {
        Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Method getInt = instance.getType().getMethod("getInt", long.class);
        long address = 4;
        address *= 2; // @aim
        getInt.invoke(instance.get(null), address); // @read
    }
}
