// also: stress
// classpath: /usr/share/java/asm.jar
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** Dynamic constants and call sites that javac does not make, and hidden classes' own data. */
public class DynamicLinking {
    private static final String LOOKUP =
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";
    private static final String CONSTANT =
            LOOKUP + "Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;";
    private static final String SITE = LOOKUP
            + "Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;";
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final AtomicInteger CALLS = new AtomicInteger();
    private static final CyclicBarrier RACE = new CyclicBarrier(2);
    private static MutableCallSite latestSite;

    public static Object list(Lookup lookup, String name, Class<?> type, Object... arguments) {
        return Arrays.toString(arguments) + " " + CALLS.incrementAndGet();
    }

    public static Object first(Lookup lookup, String name, Class<?> type, Object... arguments) {
        CALLS.incrementAndGet();
        return arguments.length == 0 ? null : arguments[0];
    }

    public static Object race(Lookup lookup, String name, Class<?> type, Object... arguments)
            throws Exception {
        RACE.await();
        return new Object();
    }

    public static CallSite link(Lookup lookup, String name, MethodType type, Object... arguments) {
        String text = lookup + " " + name + type + list(lookup, name, null, arguments);
        latestSite = new MutableCallSite(MethodHandles.constant(Object.class, text));
        return latestSite;
    }

    private static String constant(String type, String bootstrap, String... arguments) {
        return "dynamic:" + type + ":invokestatic:DynamicLinking." + bootstrap + ":" + CONSTANT
                + (arguments.length == 0 ? "" : "&" + String.join("&", arguments));
    }

    private static void constants() {
        for (String typed : new String[] {"J&1L", "J&-1", "D&0.5f", "F&2f", "I&7", "B&300", "Z&1",
                     "C&'text", "Ljava/lang/String;&'text", "[I&1"}) {
            String[] parts = typed.split("&");
            String prefix = switch (parts[0].charAt(0)) {
                case 'J' -> "l";
                case 'D' -> "d";
                case 'F' -> "f";
                case 'L', '[' -> "a";
                default -> "i";
            };
            Assembled.run(typed, "", "()" + parts[0],
                    "ldc " + constant(parts[0], "first", parts[1]) + ", " + prefix + "return");
        }
        String all = constant(OBJECT, "list", "1", "2L", "3f", "4d", "'five", "[[I", "(I)V",
                "getstatic:java/lang/System.out:Ljava/io/PrintStream;",
                constant("J", "first", "6L").replace("&", "&&"));
        Assembled.run("every argument", "", "()" + OBJECT, "ldc " + all + ", areturn");
        String nothing = "ldc " + constant(OBJECT, "first");
        Assembled.run("null", "", "()" + OBJECT, nothing + ", pop, " + nothing + ", areturn");
        System.out.println("bootstrap calls: " + CALLS);
    }

    private static void racingThreads() throws Exception {
        Assembled loader = new Assembled("public class T, method public static get ()" + OBJECT
                + ", ldc " + constant(OBJECT, "race") + ", areturn");
        loader.loadClass("T");
        FutureTask<Object> other = new FutureTask<>(() -> loader.call("T", "get"));
        new Thread(other).start();
        System.out.println("one winner: " + (loader.call("T", "get") == other.get()));
    }

    private static void callSites() {
        String call =
                "invokedynamic name ()" + OBJECT + " invokestatic:DynamicLinking.link:" + SITE;
        Assembled loader = new Assembled("""
                public class T
                method public static one ()%1$s, %2$s 1 'two, areturn
                method public static other ()%1$s, %2$s 1 'two, areturn""".formatted(OBJECT, call));
        for (String method : new String[] {"one", "one", "other"}) {
            Assembled.report(method, () -> loader.call("T", method));
        }
        latestSite.setTarget(MethodHandles.constant(Object.class, "retargeted"));
        Assembled.report("one", () -> loader.call("T", "one"));
        Assembled.report("other", () -> loader.call("T", "other"));
    }

    private static void classData() throws ReflectiveOperationException {
        String bootstrap = "invokestatic:java/lang/invoke/MethodHandles.classData:" + LOOKUP
                + "Ljava/lang/Class;)" + OBJECT;
        byte[] file = Assembler.assemble("""
                public class Holder implements java/util/concurrent/Callable
                method public call ()%1$s, ldc dynamic:%1$s:%2$s, areturn"""
                .formatted(OBJECT, bootstrap)).get("Holder");
        Lookup holder = MethodHandles.lookup().defineHiddenClassWithClassData(file, "data", false);
        Assembled.report("by its lookup", () -> MethodHandles.classData(holder, "_", String.class));
        Assembled.report("by a constant",
                (Callable<?>) holder.lookupClass().getConstructor().newInstance());
    }

    public static void main(String[] arguments) throws Exception {
        constants();
        racingThreads();
        callSites();
        classData();
    }
}
