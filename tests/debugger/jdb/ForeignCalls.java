package jdb;

import harness.Child;
import harness.Conda;
import harness.Debuggee;
import harness.Run;
import harness.Scenario;
import harness.Vm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** jdb in a program that calls C through java.lang.foreign, and is called back. */
public final class ForeignCalls {
    private static final String SORTER = """
            import static java.lang.foreign.ValueLayout.*;
            import java.lang.foreign.*;
            import java.lang.invoke.*;
            public class Sorter {
                static final Linker C = Linker.nativeLinker();
                static MethodHandle link(String name, FunctionDescriptor type) {
                    return C.downcallHandle(C.defaultLookup().findOrThrow(name), type);
                }
                static final MethodHandle RANDOM = link("rand", FunctionDescriptor.of(JAVA_INT));
                static int draw() throws Throwable {
                    return (int) RANDOM.invokeExact();
                }
                static int compare(MemorySegment one, MemorySegment other) {
                    int difference = one.get(JAVA_INT, 0) - other.get(JAVA_INT, 0);
                    return difference;
                }
                public static void main(String[] arguments) throws Throwable {
                    AddressLayout pointer = ADDRESS.withTargetLayout(JAVA_INT);
                    FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, pointer, pointer);
                    MemorySegment order = C.upcallStub(MethodHandles.lookup().findStatic(
                            Sorter.class, "compare", type.toMethodType()), type, Arena.global());
                    MethodHandle sort = link("qsort",
                            FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS));
                    MemorySegment numbers = Arena.global().allocateFrom(JAVA_INT, 9, 2);
                    int first = draw();
                    sort.invokeExact(numbers, 2L, 4L, order);
                    System.out.println(numbers.get(JAVA_INT, 0) + " " + (draw() != first));
                }
            }
            """;

    private ForeignCalls() {}

    @Scenario(compared = false)
    public static void stepThroughCallbackAndBack(Run run) throws Exception {
        Path jdk = Conda.prefix("openjdk-25*").resolve("lib/jvm");
        Path folder = run.newDirectory();
        Path source = Files.writeString(folder.resolve("Sorter.java"), SORTER);
        List<String> javac = List.of(jdk.resolve("bin/javac").toString(), "-g", source.toString());
        run.expect("javac's status", 0, Child.start(run, javac).awaitExit());
        Debuggee debuggee = new Debuggee(run, Child.start(run, List.of("env", "JAVA_HOME=" + jdk,
                Vm.VITRO.command().get(0), "-XX:+Rewind", "--enable-native-access=ALL-UNNAMED",
                "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0",
                "-cp", folder.toString(), "Sorter")));
        Jdb jdb = Jdb.attach(debuggee, folder);
        jdb.type("stop at Sorter:15", "cont");
        run.expectContains("in the callback", "difference = 7", jdb.ask("locals"));
        run.expectContains("its caller", "Sorter.main (Sorter.java:26)", jdb.ask("where"));
        run.expectContains("stepping out through C", "Sorter.main(), line=27", jdb.type("next"));

        jdb.type("print vitro.Time.backward()");
        run.expectContains("back in the callback", "Sorter.compare(), line=15", jdb.type("cont"));
        run.expectContains("what C had passed", "= 9",
                jdb.ask("print one.get(java.lang.foreign.ValueLayout.JAVA_INT, 0L)"));
        run.expectContains("a call in the past", "UnsupportedOperationException",
                jdb.ask("print Sorter.draw()"));
        jdb.type("clear Sorter:15", "stop at Sorter:25", "cont", "print vitro.Time.forward()");
        jdb.quit();
        debuggee.expectEnd(0, "2 true\n");
    }
}
