// manifest: Premain-Class: AgentWhileLinking
// manifest: Can-Redefine-Classes: true
// options: -javaagent:${jar}
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Redefines a class while one of its instructions is half-way through loading or initialising
 * another, as when a user swaps code at a breakpoint in a static initialiser.
 */
public final class AgentWhileLinking {
    private static final int INTERRUPTIONS = 14;
    private static Instrumentation instrumentation;
    /** What each class that is loaded or initialised runs first. */
    public static Runnable interruption = () -> {};

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    public static void main(String[] arguments) throws Exception {
        for (int first = 0; first < INTERRUPTIONS; first++) {
            System.out.println(run(first, ShiftedLinker.class));
            System.out.println(run(first, OtherLinker.class));
        }
    }

    /** Redefines it at that interruption, to the version, and back again at the next one. */
    private static Object run(int first, Class<?> version) throws Exception {
        interruption = () -> {};
        Class<?> type = Class.forName(Linker.class.getName(), true, new Isolating());
        var constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Callable<?> linker = (Callable<?>) constructor.newInstance();
        int[] count = {-first};
        interruption = () -> {
            int turn = count[0]++;
            if (turn != 0 && turn != 1) return;
            Class<?> next = turn == 0 ? version : Linker.class;
            try {
                instrumentation.redefineClasses(ClassFiles.version(type, next));
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        };
        return linker.call();
    }

    private static final class Isolating extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean links) throws ClassNotFoundException {
            Class<?> shared = super.loadClass(name, links);
            if (!name.startsWith("Link")) return shared;
            if (name.startsWith("Linked")) interruption.run();
            byte[] file = ClassFiles.of(shared);
            return defineClass(name, file, 0, file.length);
        }
    }
}

class Linked {
    static long interrupt() {
        AgentWhileLinking.interruption.run();
        return 5;
    }
}

class LinkedNew {
    static long start = Linked.interrupt();
    int field = 1;
}

class LinkedGet {
    static long value = Linked.interrupt();
}

class LinkedPut {
    static long value = Linked.interrupt();
}

class LinkedCall {
    static long value = Linked.interrupt();

    static String join(Object first, long second) { return first + "+" + second; }
}

class LinkedTest {}

class LinkedElement {}

class LinkedGrid {}

class LinkedConstant {}

interface LinkedFunction {
    String get();
}

class Linker implements Callable<Object> {
    static String early() { return null; }

    @Override
    public Object call() {
        List<Object> results = new ArrayList<>();
        results.add(new LinkedNew().field + LinkedGet.value);
        LinkedPut.value = results.size();
        results.add(LinkedCall.join("text", LinkedPut.value));
        results.add(results.get(0) instanceof LinkedTest);
        results.add(new LinkedElement[2].length + new LinkedGrid[3][4][2].length);
        results.add(LinkedConstant.class.getName());
        LinkedFunction function = results::toString;
        return function.get();
    }
}

/** Its call method has the same code, with other indexes into the constant pool. */
class ShiftedLinker implements Callable<Object> {
    static String early() { return Thread.State.NEW.name().repeat(100_000).concat("shift"); }

    @Override
    public Object call() {
        List<Object> results = new ArrayList<>();
        results.add(new LinkedNew().field + LinkedGet.value);
        LinkedPut.value = results.size();
        results.add(LinkedCall.join("text", LinkedPut.value));
        results.add(results.get(0) instanceof LinkedTest);
        results.add(new LinkedElement[2].length + new LinkedGrid[3][4][2].length);
        results.add(LinkedConstant.class.getName());
        LinkedFunction function = results::toString;
        return function.get();
    }
}

class OtherLinker implements Callable<Object> {
    static String early() { return null; }

    @Override
    public Object call() { return "other"; }
}
