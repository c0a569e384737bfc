import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Writes the classes of {@link EveryOpcode} into a folder, and calls each of their methods. */
public class RunOpcodes {
    public static void main(String[] args) throws Exception {
        Assembled loader = new Assembled(
                EveryOpcode.smallClasses(50) + EveryOpcode.farReaching(50) + EveryOpcode.dynamic(61));
        for (String name : loader.files.keySet()) {
            Files.write(Path.of(args[0], name + ".class"), loader.files.get(name));
            for (Method method : loader.loadClass(name).getDeclaredMethods()) {
                if (!method.getName().equals("make")) {
                    call(method, (byte) 0);
                    call(method, (byte) 1);
                }
            }
        }
    }

    static void call(Method method, byte argument) throws IllegalAccessException {
        Object[] arguments = new Object[method.getParameterCount()];
        Arrays.fill(arguments, argument);
        method.setAccessible(true);
        try {
            method.invoke(null, arguments);
        } catch (InvocationTargetException e) {
            if (!(e.getCause() instanceof ArithmeticException)) {
                throw new AssertionError(e);
            }
        }
    }
}
