import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Makes the VM itself fault, by writing where no memory is. Its argument names the thread. */
public class Crash {
    public static void main(String[] arguments) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        System.out.println("before the fault");
        if (arguments[0].equals("main")) descend(unsafe, 2);
        new Thread(() -> descend(unsafe, 5000), arguments[0]).start();
    }

    static void descend(Unsafe unsafe, int levels) {
        if (levels > 0) descend(unsafe, levels - 1);
        unsafe.putLong(8, 0);
    }
}
