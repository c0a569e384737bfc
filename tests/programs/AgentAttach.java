// manifest: Agent-Class: AgentAttach
// manifest: Can-Redefine-Classes: true
// run: -Djdk.attach.allowAttachSelf -Dcolour=blue -- ${jar}
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.VirtualMachine;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Loads an agent into the running VM through the attach API, as Mockito does. */
public final class AgentAttach {
    static final class Subject {
        static String text() { return "before"; }
    }

    public static void agentmain(String options, Instrumentation agent) throws Exception {
        Thread thread = Thread.currentThread();
        System.out.println("agentmain " + options + " on " + thread.getName() + " "
                + thread.isDaemon() + " " + thread.getThreadGroup().getName() + ", retransforms: "
                + agent.isRetransformClassesSupported());
        byte[] file =
                ClassFiles.replace(ClassFiles.of(Subject.class), "before", "after " + options);
        agent.redefineClasses(new ClassDefinition(Subject.class, file));
    }

    public static void main(String[] arguments) throws Exception {
        String process = Long.toString(ProcessHandle.current().pid());
        System.out.println(Subject.text());
        VirtualMachine vm = VirtualMachine.attach(process);
        vm.loadAgent(arguments[0], "a=b");
        System.out.println(Subject.text());
        vm.loadAgent(arguments[0]);
        System.out.println(Subject.text() + " " + vm.getSystemProperties().get("colour"));
        Outcome.show("a native agent is refused", () -> {
            try {
                vm.loadAgentLibrary("missing");
                return false;
            } catch (AgentLoadException refusal) {
                return refusal.getMessage().contains("missing");
            }
        });
        vm.detach();

        String jstack = Path.of(System.getProperty("java.home"), "bin", "jstack").toString();
        byte[] dump = new ProcessBuilder(jstack, process).start().getInputStream().readAllBytes();
        System.out.println("jstack has main: " + new String(dump).contains("at AgentAttach.main("));

        Path socket = Path.of("/tmp/.java_pid" + process);
        System.out.println(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)));
        Files.delete(socket);
        System.out.println(VirtualMachine.attach(process).getSystemProperties().get("colour"));
    }
}
