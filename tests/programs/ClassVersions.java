// classpath: /usr/share/java/asm.jar

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Every opcode, on values at the edges, in class files of every version. */
public class ClassVersions {
    static final Map<Class<?>, List<Object>> VALUES = Map.of(
            int.class, List.of(0, 1, -1, 33, 0x1ff80, Integer.MIN_VALUE, Integer.MAX_VALUE),
            long.class, List.of(0L, -1L, 65L, (1L << 53) + 1, Long.MIN_VALUE, Long.MAX_VALUE),
            float.class, List.of(0f, -0f, -2.5f, 3e9f, Float.MIN_VALUE, Float.NaN, 1 / 0f),
            double.class, List.of(0d, -0d, -2.5, 1e19, Double.MIN_VALUE, Double.NaN, -1 / 0d));

    public static void main(String[] args) throws ReflectiveOperationException {
        for (int version = 45; version <= 61; version++) {
            // The verifiers and the rules for jsr change between these three.
            boolean isThorough = version == 49 || version == 50 || version == 61;
            String source = isThorough
                    ? EveryOpcode.smallClasses(version) + EveryOpcode.farReaching(version)
                    : EveryOpcode.branches(version) + EveryOpcode.objects(version);
            Assembled loader = new Assembled(source);
            for (String name : loader.files.keySet()) {
                Method[] methods = loader.loadClass(name).getMethods();
                Arrays.sort(methods, Comparator.comparing(Method::getName));
                for (Method method : methods) {
                    if (method.getDeclaringClass() != Object.class) {
                        System.out.println(version + " " + method.getName() + " " + results(method));
                    }
                }
            }
        }
    }

    static List<Object> results(Method method) throws IllegalAccessException {
        List<Object> results = new ArrayList<>();
        call(method, new Object[method.getParameterCount()], 0, results);
        return results;
    }

    static void call(Method method, Object[] arguments, int filled, List<Object> results)
            throws IllegalAccessException {
        if (filled < arguments.length) {
            for (Object value : VALUES.get(method.getParameterTypes()[filled])) {
                arguments[filled] = value;
                call(method, arguments, filled + 1, results);
            }
            return;
        }
        try {
            results.add(method.invoke(null, arguments));
        } catch (InvocationTargetException e) {
            results.add(e.getCause());
        }
    }
}
