package harness;

import java.util.List;

/** The two machines that a scenario runs on. */
public enum Vm {
    HOTSPOT(Places.jdkTool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"),
    VITRO(Places.BUILD.resolve("bin/vitro").toString());

    private final List<String> command;

    Vm(String... command) {
        this.command = List.of(command);
    }

    public List<String> command() {
        return command;
    }
}
