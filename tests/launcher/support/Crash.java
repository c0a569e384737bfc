import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Makes the process fault, in the VM's own code or in a native library's. */
@SuppressWarnings("removal") public class Crash {
    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("native")) {
            System.load(arguments[1]);
            new Thread(Crash::faultInLibrary, "caller of a library").start();
        } else {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            descend((Unsafe) field.get(null), Integer.parseInt(arguments[0]));
        }
    }

    static void descend(Unsafe unsafe, int levels) {
        if (levels > 0) descend(unsafe, levels - 1);
        unsafe.putLong(8, 0);
    }

    static native void faultInLibrary();
}
