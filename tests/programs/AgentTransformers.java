// manifest: Premain-Class: AgentTransformers
// manifest: Can-Redefine-Classes: true
// manifest: Can-Retransform-Classes: true
// options: -javaagent:${jar}=A -javaagent:${jar}=B
// also: stress
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Which classes two agents' transformers get to see, in what order, and with which bytes. */
public final class AgentTransformers {
    private static final List<Instrumentation> AGENTS = new ArrayList<>();
    /** Spelled so that only the subjects' files have it. */
    private static final String MARK = "<" + ">".trim();

    static class Chained {
        static String text() { return "<>"; }
    }

    static class Contended {
        static String text() { return "<>"; }
    }

    public static class Defined implements Supplier<String> {
        @Override
        public String get() { return "<>"; }
    }

    static class Outer {}

    static class Inner {}

    interface Proxied {}

    static final class Loader extends ClassLoader {
        Class<?> define(String name) {
            byte[] file = ClassFiles.of(Defined.class);
            return defineClass(name, file, 0, file.length);
        }
    }

    /** What a transformer is told. */
    record Call(Module module, ClassLoader loader, String name, Class<?> old,
            ProtectionDomain domain, byte[] file) {
        boolean concerns(String ending) {
            return name != null && name.endsWith(ending);
        }

        byte[] marked(String label) {
            return ClassFiles.replace(file, MARK, label.concat(" ").concat(MARK));
        }
    }

    interface Transformation {
        byte[] apply(Call call) throws Exception;
    }

    /** A transformer, which works until it is closed. */
    record Installed(Instrumentation agent, Transformation work) implements ClassFileTransformer {
        @Override
        public byte[] transform(Module module, ClassLoader loader, String name, Class<?> old,
                ProtectionDomain domain, byte[] file) {
            try {
                return work.apply(new Call(module, loader, name, old, domain, file));
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        }

        void close() {
            agent.removeTransformer(this);
        }
    }

    public static void premain(String options, Instrumentation agent) {
        System.out.println("premain " + options + " on " + Thread.currentThread().getName());
        AGENTS.add(agent);
    }

    public static void main(String[] arguments) throws Exception {
        new Call(null, null, "", null, null, ClassFiles.of(Call.class))
                .marked("loads what it needs");
        chainTransformers();
        describeDefinitions();
        loadWithinTransformer();
        retransformAtOnce();
        listClasses();
    }

    private static Installed install(int agent, boolean canRetransform, Transformation work) {
        Installed transformer = new Installed(AGENTS.get(agent), work);
        transformer.agent().addTransformer(transformer, canRetransform);
        return transformer;
    }

    private static Installed mark(int agent, boolean canRetransform, String label) {
        return install(agent, canRetransform, call -> {
            boolean isSubject = call.concerns("Chained") || call.concerns("Contended");
            return isSubject ? call.marked(label) : null;
        });
    }

    private static void chainTransformers() throws Exception {
        Instrumentation agent = AGENTS.get(0);
        List<Installed> all = List.of(mark(1, true, "B-again"), mark(1, false, "B-once"),
                mark(0, true, "A-again"), mark(0, false, "A-once"), mark(0, false, "A-later"),
                install(0, true, call -> call.concerns("Chained") ? new byte[-1] : null));
        System.out.println("loaded: " + Chained.text());
        agent.retransformClasses(Chained.class);
        System.out.println("retransformed: " + Chained.text());
        all.get(0).close();
        all.get(1).close();
        agent.retransformClasses(Chained.class, Chained.class);
        System.out.println("without B: " + Chained.text());
        all.get(2).close();
        agent.retransformClasses(Chained.class);
        System.out.println("without any that retransforms: " + Chained.text());
        byte[] file = ClassFiles.replace(ClassFiles.of(Chained.class), MARK, "redefined " + MARK);
        Installed late = mark(1, true, "B-late");
        agent.redefineClasses(new ClassDefinition(Chained.class, file));
        System.out.println("redefined: " + Chained.text());
        late.close();
        all.forEach(Installed::close);
    }

    private static void describeDefinitions() throws Exception {
        List<Call> calls = new ArrayList<>();
        Installed watcher = install(0, true, call -> {
            calls.add(call);
            return null;
        });
        Class<?> defined = new Loader().define(Defined.class.getName());
        new Loader().define(null);
        MethodHandles.lookup().defineHiddenClass(ClassFiles.of(Defined.class), true);
        Proxy.newProxyInstance(Proxied.class.getClassLoader(), new Class<?>[] {Proxied.class},
                (proxy, method, arguments) -> null);
        AGENTS.get(1).retransformClasses(defined, java.util.zip.Adler32.class, java.sql.Ref.class);
        watcher.close();
        for (Call call : calls) {
            if (call.name() == null || call.name().matches(".*(Defined|Adler32|/Ref|\\$Proxy0)")) {
                System.out.println(call.name() + " " + call.module().getName() + " "
                        + (call.loader() == null ? null : call.loader().getClass()) + " "
                        + call.old() + " " + (call.domain() != null));
            }
        }
    }

    /** An agent does not see what its own transformer loads, but another agent does. */
    private static void loadWithinTransformer() throws Exception {
        List<String> seen = new ArrayList<>();
        Installed loading = install(0, true, call -> {
            if (call.concerns("$Inner")) seen.add("A saw Inner");
            if (call.concerns("$Outer")) seen.add(Inner.class.getName());
            if (call.old() == Outer.class) {
                AGENTS.get(0).retransformClasses(Inner.class, Outer.class);
            }
            return null;
        });
        Installed watching = install(1, true, call -> {
            if (call.concerns("$Inner") || call.concerns("$Outer")) seen.add(call.name());
            return null;
        });
        AGENTS.get(0).retransformClasses(Outer.class);
        loading.close();
        watching.close();
        System.out.println(seen);
    }

    /** The second retransformation waits for the first, which so cannot undo it. */
    private static void retransformAtOnce() throws Exception {
        System.out.println(Contended.text());
        CountDownLatch entered = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        Installed slow = install(0, true, call -> {
            if (call.old() == Contended.class) {
                entered.countDown();
                release.await();
            }
            return null;
        });
        FutureTask<Void> first = retransformInBackground(Contended.class);
        entered.await();
        slow.close();
        Installed marking = mark(0, true, "second");
        FutureTask<Void> second = retransformInBackground(Contended.class);
        for (int turn = 0; turn < 100; turn++) Thread.yield();
        release.countDown();
        first.get();
        second.get();
        marking.close();
        System.out.println(Contended.text());
    }

    private static FutureTask<Void> retransformInBackground(Class<?> type) {
        FutureTask<Void> task = new FutureTask<>(() -> {
            AGENTS.get(0).retransformClasses(type);
            return null;
        });
        new Thread(task).start();
        return task;
    }

    private static void listClasses() throws Exception {
        Runnable lambda = () -> {};
        Loader loader = new Loader();
        Class<?> own = loader.define(null);
        List<Class<?>> samples = List.of(Object.class, int.class, int[].class, long[][].class,
                Object[].class, Chained.class, Chained[].class, lambda.getClass(), own,
                own.arrayType(), Supplier.class);
        showMembers("all", samples, AGENTS.get(0).getAllLoadedClasses());
        showMembers("boot", samples, AGENTS.get(0).getInitiatedClasses(null));
        showMembers("application", samples,
                AGENTS.get(0).getInitiatedClasses(Chained.class.getClassLoader()));
        showMembers("own", samples, AGENTS.get(0).getInitiatedClasses(loader));
        System.out.println(
                "an idle loader's: " + AGENTS.get(0).getInitiatedClasses(new Loader()).length);
        WeakReference<Class<?>> weak = new WeakReference<>(new Loader().define(null));
        AGENTS.get(0).retransformClasses(weak.get());
        System.gc();
        System.out.println("unloaded after a retransformation: " + weak.refersTo(null));
    }

    private static void showMembers(String label, List<Class<?>> samples, Class<?>[] classes) {
        System.out.println(
                label + ": " + samples.stream().map(List.of(classes)::contains).toList());
    }
}
