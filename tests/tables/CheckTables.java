import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Checks that each row that print_tables gives on standard input names a method of this JDK. A row
 * that names none binds nothing, in silence: a call would then block the loop, or be slow, or fail.
 */
public class CheckTables {
    /** Each method's name with its descriptor, and whether it is native. */
    static Map<String, Boolean> methodsOf(String className) {
        Map<String, Boolean> methods = new HashMap<>();
        try {
            Class<?> owner = Class.forName(className.replace('/', '.'), false, null);
            for (Method method : owner.getDeclaredMethods()) {
                MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                boolean isNative = Modifier.isNative(method.getModifiers());
                methods.put(method.getName() + type.descriptorString(), isNative);
                methods.merge("*", isNative, Boolean::logicalOr);
            }
            for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
                MethodType type = MethodType.methodType(void.class, constructor.getParameterTypes());
                methods.put("<init>" + type.descriptorString(), false);
            }
        } catch (ClassNotFoundException absent) {
            return Map.of();
        }
        return methods;
    }

    static boolean exists(String member, boolean mustBeNative) {
        int dot = member.indexOf('.');
        Boolean isNative = methodsOf(member.substring(0, dot)).get(member.substring(dot + 1));
        return isNative != null && (isNative || !mustBeNative);
    }

    public static void main(String[] arguments) {
        int checked = 0;
        int stale = 0;
        for (String row : new BufferedReader(new InputStreamReader(System.in)).lines().toList()) {
            // A row that ends in = is of a method whose body is never run.
            List<String> words = List.of(row.split("[ =]"));
            if (words.get(0).startsWith("optional-")) continue;
            boolean mustBeNative = List.of("builtin", "rule").contains(words.get(0));
            for (String member : words) {
                if (!member.contains(".") || member.startsWith("vitro/")) continue;
                checked++;
                if (exists(member, mustBeNative)) continue;
                System.out.println("FAIL " + member + " is not in this JDK, in the row: " + row);
                stale++;
            }
        }
        System.out.println(checked + " of the tables' methods were looked up, and " + stale + " are missing");
        System.exit(checked > 0 && stale == 0 ? 0 : 1);
    }
}
