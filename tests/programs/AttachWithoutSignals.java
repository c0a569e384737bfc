// options: -Xrs
import java.nio.file.Path;

/** A tool attaches to a VM that has no handler for SIGQUIT, and the VM lives. */
public class AttachWithoutSignals {
    public static void main(String[] arguments) throws Exception {
        String jstack = Path.of(System.getProperty("java.home"), "bin", "jstack").toString();
        String process = Long.toString(ProcessHandle.current().pid());
        byte[] dump = new ProcessBuilder(jstack, process).start().getInputStream().readAllBytes();
        System.out.println(new String(dump).contains("at AttachWithoutSignals.main("));
    }
}
