package harness;

import java.io.IOException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A program running under the debug agent. */
public record Debuggee(Run run, Child process) {
    public static final String LOOPBACK = "127.0.0.1";

    private static final Pattern LISTENING =
            Pattern.compile("Listening for transport dt_socket at address: (\\d+)\n");
    /** HotSpot's agent may be about to listen again just as the program ends. */
    private static final String TOO_LATE =
            "ERROR: JDWP Transport dt_socket failed to initialize, VM_DEAD(112)\n";

    /** Waits until the agent says that it listens, as it does again after each detach. */
    public int awaitPort() throws InterruptedException {
        MatchResult line = process.await(LISTENING);
        return Integer.parseInt(line.group(1));
    }

    /** Sends a line to a program that echoes its input, and waits for the answer. */
    public void echo(String line) throws IOException, InterruptedException {
        process.sendLine(line);
        process.await("echo " + line + "\n");
    }

    /** Waits for the end, and returns what the program itself printed. */
    public String awaitOutput() throws InterruptedException {
        process.awaitExit();
        return LISTENING.matcher(process.output()).replaceAll("").replace(TOO_LATE, "");
    }

    /** Waits for the end, and notes the output and the exit status. Only Vitro explains refusals. */
    public void noteEnd() throws InterruptedException {
        awaitOutput().lines()
                .filter(line -> !line.startsWith("vitro: cannot swap"))
                .forEach(line -> run.note("output", line));
        run.note("exit status", process.awaitExit());
    }

    public void expectEnd(int status, String output) throws InterruptedException {
        run.expect("output", output, awaitOutput());
        run.expect("exit status", status, process.awaitExit());
    }
}
