import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.concurrent.Callable;

/** Defines the classes of an {@link Assembler} source, and leaves all others to its parent. */
class Assembled extends ClassLoader {
    final Map<String, byte[]> files;

    Assembled(String name, ClassLoader parent, String source) {
        super(name, parent);
        files = Assembler.assemble(source);
    }

    Assembled(String source) {
        this("assembled", getSystemClassLoader(), source);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] file = files.get(name.replace('.', '/'));
        if (file == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : define(name, file);
    }

    Class<?> define(String name, byte[] file) {
        return defineClass(name, file, 0, file.length);
    }

    /** Calls a public static method that has no parameters. */
    Object call(String className, String method) throws ReflectiveOperationException {
        return Class.forName(className, true, this).getMethod(method).invoke(null);
    }

    /** Prints what `code`, the body of T.run, gives or throws among the classes of `source`. */
    static void run(String title, String source, String descriptor, String code) {
        Assembled loader = new Assembled(
                source + "\npublic class T\nmethod public static run " + descriptor + "\n" + code);
        report(title, () -> loader.call("T", "run"));
    }

    static void report(String title, Callable<?> action) {
        System.out.println(title + ": " + outcome(action));
    }

    /** The result, or the exception and its causes, without what differs from run to run. */
    static String outcome(Callable<?> action) {
        String text;
        try {
            text = String.valueOf(action.call());
        } catch (InvocationTargetException e) {
            text = describe(e.getCause());
        } catch (Throwable e) {
            text = describe(e);
        }
        return text.contains("@") || text.contains("0x")
                ? text.replaceAll("(@|0x)(0x)?\\p{XDigit}+\\b", "$1...") : text;
    }

    private static String describe(Throwable e) {
        return e.getCause() == null ? e.toString()
                                    : e + "\n    caused by " + describe(e.getCause());
    }
}
