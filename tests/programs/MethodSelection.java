// classpath: /usr/share/java/asm.jar

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Seeded hierarchies in two packages, where each type may declare one method m with any access.
 * Every call of it, by every type's name on every receiver, must end in the same body or error.
 * Negative seeds mix in class files of version 50, for which HotSpot has another rule.
 */
public class MethodSelection {
    private static final int INTERFACES = 3;
    private static final int CLASSES = 4;
    private static final String M = "m ()Ljava/lang/String;";

    private final Random random;
    private final boolean hasInterfaces;
    private final StringBuilder source = new StringBuilder();
    private final List<String> interfaces = new ArrayList<>();
    private final List<String> classes = new ArrayList<>();

    private MethodSelection(long seed) {
        random = new Random(seed);
        random.nextInt();
        hasInterfaces = seed > 0 && seed % 3 != 0;
        for (int i = 0; i < INTERFACES; i++) {
            String name = pick("p/", "q/") + "I" + i;
            declare("public interface " + name, name,
                    pick("", "public", "public", "public abstract"));
            interfaces.add(name);
        }
        for (int i = 0; i < CLASSES; i++) {
            String name = pick("p/", "q/") + "C" + i;
            String parent = i == 0 ? "java/lang/Object" : classes.get(i - 1);
            // HotSpot misses default methods, or crashes, if these hide an inherited interface's.
            String local = hasInterfaces && i > 0 ? "protected" : "synthetic";
            String secret = hasInterfaces && i > 0 ? "protected" : "private";
            String access = pick("", "", "", "", "public", "protected", local, local, secret,
                    "public abstract");
            if (seed < 0) {
                source.append(pick("version 50\n", "version 50\n", "version 51\n"));
                access = pick("public", local, local);
            }
            declare("public class " + name + " extends " + parent, name, access);
            if (i > 0) {
                source.append("method public viaSuper ()Ljava/lang/String;, aload 0, "
                        + "invokespecial " + parent + "." + M + ", areturn\n");
            }
            classes.add(name);
        }
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** "synthetic" alone makes a package-private method. */
    private void declare(String header, String name, String access) {
        source.append(header).append(" implements");
        for (String type : interfaces) {
            if (hasInterfaces && random.nextInt(3) == 0) {
                source.append(' ').append(type);
            }
        }
        if (!access.isEmpty()) {
            source.append(", method ").append(access).append(' ').append(M);
        }
        if (!access.isEmpty() && !access.contains("abstract")) {
            source.append(", ldc '").append(name).append(", areturn");
        }
        source.append('\n');
    }

    private List<String> addCalls() {
        List<String> calls = new ArrayList<>();
        for (int receiver = 0; receiver < CLASSES; receiver++) {
            String make = "make " + classes.get(receiver);
            for (String named : classes.subList(0, receiver + 1)) {
                calls.add(make + ", invokevirtual " + named + "." + M);
            }
            for (String named : interfaces) {
                calls.add(make + ", invokeinterface " + named + "." + M);
            }
            if (receiver > 0) {
                calls.add(make + ", invokevirtual " + classes.get(receiver)
                        + ".viaSuper ()Ljava/lang/String;");
            }
        }
        source.append("public class p/Caller\n");
        for (int i = 0; i < calls.size(); i++) {
            source.append("method public static call").append(i).append(" ()Ljava/lang/String;, ")
                    .append(calls.get(i)).append(", areturn\n");
        }
        return calls;
    }

    private String run(boolean isVerbose) throws ReflectiveOperationException {
        List<String> calls = addCalls();
        Assembled loader = new Assembled(source.toString());
        StringBuilder outcomes = new StringBuilder(isVerbose ? source : "");
        for (int i = 0; i < calls.size(); i++) {
            outcomes.append(isVerbose ? "\n" + calls.get(i) + " " : " ");
            try {
                outcomes.append(loader.call("p.Caller", "call" + i));
            } catch (InvocationTargetException e) {
                outcomes.append(isVerbose ? e.getCause() : e.getCause().getClass().getSimpleName());
            }
        }
        return outcomes.toString();
    }

    /** Takes a count of hierarchies, or "show" and the seed of one. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        if (arguments.length == 2) {
            System.out.println(new MethodSelection(Long.parseLong(arguments[1])).run(true));
            return;
        }
        int count = arguments.length == 0 ? 60 : Integer.parseInt(arguments[0]);
        for (int seed = -count; seed < count; seed++) {
            System.out.println(seed + ":" + new MethodSelection(seed).run(false));
        }
    }
}
