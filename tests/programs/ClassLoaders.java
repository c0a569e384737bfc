// also: stress
// classpath: /usr/share/java/asm.jar

import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.FutureTask;

/** Defining and finding classes, loaders that misbehave, constraints, and parallel loading. */
public class ClassLoaders {
    private static void report(String title, Callable<?> action) {
        Assembled.report(title, action);
    }

    private static byte[] file(String name) {
        return Assembler.assemble("public class " + name).get(name);
    }

    private static final class Definer extends ClassLoader {
        void attempt() {
            byte[] file = file("p/A");
            report("wrong name", () -> defineClass("p.B", file, 0, file.length));
            report("past the end", () -> defineClass("p.A", file, 1, file.length));
            report("negative length", () -> defineClass("p.A", file, 0, -1));
            report("no bytes", () -> defineClass("p.A", null, 0, 0));
            report("not yet loaded", () -> findLoadedClass("p.A"));
            report("unnamed", () -> defineClass(null, file, 0, file.length));
            report("loaded", () -> findLoadedClass("p.A"));
            report("twice", () -> defineClass("p.A", file, 0, file.length));
            byte[] reserved = file("java/fake/A");
            report("reserved", () -> defineClass(null, reserved, 0, reserved.length));
            ByteBuffer direct = ByteBuffer.allocateDirect(999)
                                        .put((byte) 0)
                                        .put(file("Direct"))
                                        .flip()
                                        .position(1);
            report("direct", () -> defineClass("Direct", direct, (ProtectionDomain) null));
            report("not initiated", () -> findLoadedClass("java.util.BitSet"));
            report("initiating", () -> Class.forName("java.util.BitSet", false, this));
            report("initiated", () -> findLoadedClass("java.util.BitSet"));
        }
    }

    private static void names() {
        String[] names = {"", "a/b", "a.b", "a..b", "int", "[I", "[V", "[", "[[Ljava.lang.String;",
                "[La.b;", "[Ljava.lang.String", "Ljava.lang.String;", "[II", "[L;", "[L[I;",
                "[".repeat(256) + "I"};
        for (String name : names) {
            report("boot " + name, () -> Class.forName(name, false, null));
            report("application " + name, () -> Class.forName(name));
        }
        report("most dimensions", () -> Class.forName("[".repeat(255) + "I").getName().length());
    }

    private static Assembled answering(Callable<Class<?>> answer) {
        return new Assembled("public class T, method public static run ()V, ldc LWanted;, return") {
            @Override
            protected Class<?> loadClass(String name, boolean resolve)
                    throws ClassNotFoundException {
                if (!name.equals("Wanted")) {
                    return super.loadClass(name, resolve);
                }
                System.out.println("holds the loader: " + Thread.holdsLock(this));
                try {
                    return answer.call();
                } catch (Exception e) {
                    throw new IllegalStateException("from the loader");
                }
            }
        };
    }

    private static void misbehaviour() {
        List<Callable<Class<?>>> answers =
                List.of(() -> null, () -> String.class, () -> Class.forName("?"));
        for (Callable<Class<?>> answer : answers) {
            report("resolving", () -> answering(answer).call("T", "run"));
            report("forName", () -> Class.forName("Wanted", false, answering(answer)));
        }
    }

    /** Both loaders have a class Shared. Those named in `first` load theirs before `code` runs. */
    private static void disagree(String title, String first, String classes, String code) {
        Assembled parent = new Assembled("parent", null, """
                public class Shared, public class Library, field public static f LShared;
                method public static take ([LShared;)V, return, method public m (LShared;)V, return
                public interface Service, method public abstract m (LShared;)V""");
        Assembled child = new Assembled("child", parent, "public class Shared, " + classes
                + ", public class T, method public static run ()V, " + code + ", return");
        report(title, () -> {
            for (Assembled loader : List.of(parent, child)) {
                if (first.contains(loader.getName())) {
                    Class.forName("Shared", false, loader);
                }
            }
            child.call("T", "run");
            System.out.println("linked");
            Class.forName("Shared", false, parent);
            return Class.forName("Shared", false, child);
        });
    }

    private static void constraints() {
        for (String first : new String[] {"parent child", "parent", "child", ""}) {
            disagree("field, after " + first, first, "", "getstatic Library.f LShared;");
            disagree("method, after " + first, first, "",
                    "aconst_null, invokestatic Library.take ([LShared;)V");
            disagree("override, after " + first, first,
                    "class A extends Library, method public m (LShared;)V, return", "make A");
            disagree("implementation, after " + first, first,
                    "class A implements Service, method public m (LShared;)V, return", "make A");
        }
        disagree("interface method", "parent child", "",
                "aconst_null, aconst_null, invokeinterface Service.m (LShared;)V");
        disagree("same package name", "", "",
                "make Library, invokevirtual Library.clone ()Ljava/lang/Object;");
    }

    /** Lets no thread define a class until all are inside loadClass for it. */
    private static final class Racing extends ClassLoader {
        static {
            registerAsParallelCapable();
        }

        final CyclicBarrier barrier = new CyclicBarrier(3);

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.equals("Raced")) {
                return super.loadClass(name, resolve);
            }
            byte[] file;
            synchronized (barrier) {
                file = file(name);
            }
            try {
                barrier.await();
                return defineClass(name, file, 0, file.length);
            } catch (LinkageError lost) {
                return findLoadedClass(name);
            } catch (Exception e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    private static void race() throws Exception {
        Racing loader = new Racing();
        List<FutureTask<Class<?>>> tasks = new ArrayList<>();
        for (int i = 0; i < loader.barrier.getParties(); i++) {
            tasks.add(new FutureTask<>(() -> Class.forName("Raced", true, loader)));
            new Thread(tasks.get(i)).start();
        }
        for (FutureTask<Class<?>> task : tasks) {
            System.out.println(task.get() + " " + (task.get() == tasks.get(0).get()));
        }
    }

    public static void main(String[] arguments) throws Exception {
        new Definer().attempt();
        names();
        misbehaviour();
        constraints();
        race();
    }
}
