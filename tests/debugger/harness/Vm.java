package harness;

import java.util.List;
import java.util.stream.Stream;

/** The two machines that a scenario runs on. */
public enum Vm {
    HOTSPOT(Places.jdkTool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
    VITRO(Places.BUILD.resolve("bin/vitro").toString());

    private List<String> command;

    Vm(String... command) {
        this.command = List.of(command);
    }

    /** For every scenario from now on. */
    public void addOption(String option) {
        command = Stream.concat(command.stream(), Stream.of(option)).toList();
    }

    public List<String> command() {
        return command;
    }
}
