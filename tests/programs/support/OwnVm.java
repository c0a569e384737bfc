import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a child on the VM that is running now, whichever that is. */
final class OwnVm {
    private OwnVm() {}

    /** The arguments follow this VM's class path. */
    static ProcessBuilder with(String... arguments) throws IOException {
        List<String> own = List.of(Files.readString(Path.of("/proc/self/cmdline")).split("\0"));
        String vm = own.stream().filter(word -> word.startsWith("-XXaltjvm=")).findAny()
                .orElse("-Xint");
        List<String> command = new ArrayList<>(
                List.of(own.get(0), vm, "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }
}
