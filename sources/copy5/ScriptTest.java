package copy5;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A shell script, which finds the VM that it is to use in $JAVA. */
final class ScriptTest extends Test {
    /** Automake's convention for a test that cannot run. */
    private static final int SKIP_STATUS = 77;

    ScriptTest(Path source) throws IOException {
        super(source);
    }

    @Override
    void prepare() {}

    @Override
    boolean runsIn(Mode mode) {
        return mode == Mode.FAST;
    }

    @Override
    boolean isSkip(Outcome outcome) {
        return outcome.status() == SKIP_STATUS;
    }

    @Override
    ProcessBuilder command(Path vm, List<String> modeOptions, Run run) {
        ProcessBuilder command = new ProcessBuilder("sh", source.toString());
        command.environment().put("JAVA", vm.toString());
        command.environment().put("TESTS", Layout.TESTS.toString());
        command.environment().put("BUILD", Layout.BUILD.toString());
        return command;
    }
}
