// also: stress
import java.io.IOException;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;

/** Dynamic proxies: their classes and modules, and what becomes of results and exceptions. */
public class Proxies {
    public interface Service {
        long add(byte a, long b, double c, char[] d);
        void fail(Throwable thrown) throws IOException;
        int wrong(Object result);

        default String greet(String name) {
            return "hello " + name + " " + add((byte) 1, 2, 3, null);
        }
    }

    interface Local {
        StackTraceElement caller();
    }

    private static final InvocationHandler HANDLER = (proxy, method, arguments) -> {
        if (method.isDefault()) return InvocationHandler.invokeDefault(proxy, method, arguments);
        return switch (method.getName()) {
            case "add" -> (long) Arrays.deepToString(arguments).length();
            case "fail" -> throw (Throwable) arguments[0];
            case "wrong" -> arguments[0];
            case "caller" -> new Throwable().getStackTrace()[1];
            default -> method.toString();
        };
    };

    private static Object proxy(ClassLoader loader, Class<?>... interfaces) {
        return Proxy.newProxyInstance(loader, interfaces, HANDLER);
    }

    private static void describe(Object proxy) {
        Class<?> type = proxy.getClass();
        System.out.println(type.getName().replaceAll("\\d", "") + " " + type.getModifiers() + " "
                + type.getModule().isNamed() + " " + Proxy.isProxyClass(type) + " "
                + Arrays.toString(type.getInterfaces()) + " " + proxy);
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        ClassLoader loader = Proxies.class.getClassLoader();
        Service service = (Service) proxy(loader, Service.class, Comparable.class);
        Local local = (Local) proxy(loader, Local.class);
        describe(service);
        describe(local);
        describe(proxy(null, Runnable.class));
        Outcome.show("boxed", () -> service.add((byte) -1, 1L << 40, 0.5, new char[] {'x'}));
        Outcome.show("default", () -> service.greet("you"));
        Outcome.show("frame", () -> local.caller().toString().replaceAll("\\d", ""));
        Outcome.attempt("declared", () -> service.fail(new IOException("declared")));
        Outcome.attempt("undeclared", () -> service.fail(new Exception("undeclared")));
        Outcome.attempt("error", () -> service.fail(new AssertionError("error")));
        Outcome.show("wrong result", () -> service.wrong("text"));
        Outcome.show("not visible", () -> proxy(null, Service.class));
        Outcome.show("not an interface", () -> proxy(loader, Object.class));
        Outcome.show("repeated", () -> proxy(loader, Local.class, Local.class));

        var reverse = MethodHandles.lookup().findStatic(
                Integer.class, "reverse", MethodType.methodType(int.class, int.class));
        @SuppressWarnings("unchecked")
        Function<Integer, Integer> function =
                MethodHandleProxies.asInterfaceInstance(Function.class, reverse);
        Outcome.show("of a handle", () -> function.andThen(Integer::toHexString).apply(1));
        Outcome.show("of the wrong type",
                () -> MethodHandleProxies.asInterfaceInstance(Comparator.class, reverse));
    }
}
