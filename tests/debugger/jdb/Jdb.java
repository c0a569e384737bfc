package jdb;

import harness.Child;
import harness.Debuggee;
import harness.Places;
import harness.Run;
import harness.Vm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The JDK's own jdb, typed at as a person would: each command waits for the prompt after it. */
public final class Jdb {
    private static final String THREAD_PROMPT = "^([^\\s=>][^\\n=\\[]*)?\\[\\d+\\] \\z";
    private static final String EXITED = "The application (exited|has been disconnected)\n";
    private static final Pattern STOPPED = Pattern.compile("(?m)" + THREAD_PROMPT + "|" + EXITED);
    private static final Pattern PROMPT = Pattern.compile("(?m)" + THREAD_PROMPT + "|^> \\z");
    private static final Pattern FIRST_STOP = Pattern.compile("main\\[1\\] ");
    private static final Pattern OBJECT_ID =
            Pattern.compile("(?<=id=)\\d+|(?<=\\))(0x\\p{XDigit}+|\\d+) +|(?<=\\w@)\\p{XDigit}+");
    private static final Set<String> RESUMING =
            Set.of("cont", "run", "step", "stepi", "step up", "next");
    /** JDI may get round to noting a resumption only after the stop that followed it. */
    private static final String STALE_FRAMES = "Thread has been resumed";
    private static final String SCRIPT_MARK = " * jdb> ";

    private final Run run;
    private final Child process;
    private String prompt = "";

    private Jdb(Run run, Path sources, List<String> connection) throws IOException {
        this.run = run;
        List<String> command = new ArrayList<>(List.of(Places.jdkTool("jdb")));
        Vm.HOTSPOT.command().stream().skip(1).forEach(option -> command.add("-J" + option));
        command.addAll(
                List.of("-J-Duser.home=" + Places.OUTPUT, "-sourcepath", sources.toString()));
        command.addAll(connection);
        process = Child.start(run, command);
    }

    /** Attaches to a program that is held before main. */
    public static Jdb attach(Debuggee debuggee, Path sources) throws Exception {
        Jdb jdb = connect(debuggee, sources);
        jdb.awaitStart();
        return jdb;
    }

    public static Jdb attachToRunning(Debuggee debuggee, Path sources) throws Exception {
        Jdb jdb = connect(debuggee, sources);
        jdb.settle();
        return jdb;
    }

    /** Attaches to a recording that waits at a moment. */
    public static Jdb attachAtStop(Debuggee debuggee, Path sources) throws Exception {
        Jdb jdb = connect(debuggee, sources);
        jdb.awaitStop();
        jdb.settle();
        return jdb;
    }

    /** Attaches by process id, to a program that may have been started without the agent. */
    public static Jdb attachToProcess(Debuggee debuggee, Path sources) throws Exception {
        String connector = "com.sun.jdi.ProcessAttach:pid=" + debuggee.process().pid();
        Jdb jdb = new Jdb(debuggee.run(), sources, List.of("-connect", connector));
        jdb.settle();
        return jdb;
    }

    /** Starts a jdb that waits for a program to connect to {@link #awaitPort}. */
    public static Jdb listen(Run run, Path sources) throws IOException {
        String connector = "com.sun.jdi.SocketListen:port=0,localAddress=" + Debuggee.LOOPBACK;
        return new Jdb(run, sources, List.of("-connect", connector));
    }

    /** The commands that an example's opening comment suggests. */
    public static List<String> scriptOf(String example) throws IOException {
        return Files.readAllLines(Places.EXAMPLE_SOURCES.resolve(example + ".java")).stream()
                .filter(line -> line.startsWith(SCRIPT_MARK))
                .map(line -> line.substring(SCRIPT_MARK.length()))
                .toList();
    }

    public int awaitPort() throws InterruptedException {
        Pattern listening = Pattern.compile("Listening at address: .*:(\\d+)\n");
        return Integer.parseInt(process.await(listening).group(1));
    }

    public void awaitStart() throws Exception {
        process.await(FIRST_STOP);
        settle();
    }

    /** The prompt at which the next command will be typed. */
    public String prompt() {
        return prompt;
    }

    /** Types the commands, notes the dialogue without its ids, and returns the replies. */
    public String type(String... commands) throws Exception {
        StringBuilder replies = new StringBuilder();
        for (String command : commands) {
            run.note(prompt + command);
            String reply = ask(command);
            run.note(OBJECT_ID.matcher(reply).replaceAll("ID "));
            replies.append(reply);
        }
        return replies.toString();
    }

    /** Types a command and returns the reply as it came, noting nothing. */
    public String ask(String command) throws Exception {
        process.sendLine(command);
        if (RESUMING.contains(command)) {
            return awaitStop();
        }
        String reply = readReply(PROMPT);
        return reply.contains(STALE_FRAMES) ? askOnceMore(command) : reply;
    }

    /** Continues a program that will not report its next stop. */
    public void resumeWithoutStop() throws Exception {
        process.sendLine("cont");
        settle();
    }

    /** Waits until an event stops the program, or it ends; returns what jdb says of that. */
    public String awaitStop() throws InterruptedException {
        return readReply(STOPPED).replaceFirst("^> \n?", "");
    }

    /** Makes the thread of that name the current one. */
    public void chooseThread(String name) throws Exception {
        Matcher row = Pattern.compile("\\)(\\w+) +" + name + " ").matcher(ask("threads"));
        if (!row.find()) {
            throw new IllegalStateException("jdb lists no thread " + name);
        }
        ask("thread " + row.group(1));
    }

    /** Detaches, which lets the program run on. */
    public void quit() throws Exception {
        process.sendLine("quit");
        process.awaitExit();
    }

    private static Jdb connect(Debuggee debuggee, Path sources) throws Exception {
        String address = Debuggee.LOOPBACK + ":" + debuggee.awaitPort();
        return new Jdb(debuggee.run(), sources, List.of("-attach", address));
    }

    private String askOnceMore(String command) throws Exception {
        process.sendLine(command);
        return readReply(PROMPT);
    }

    /** Two of jdb's threads may print at once. The reply to an unknown command comes after both. */
    private void settle() throws Exception {
        process.sendLine("settle");
        process.await(Pattern.compile("Unrecognized command: 'settle'.*\n"));
        readReply(PROMPT);
    }

    private String readReply(Pattern end) throws InterruptedException {
        String text = process.readThrough(end);
        int lastLine = text.lastIndexOf('\n') + 1;
        prompt = text.substring(lastLine);
        return text.substring(0, lastLine);
    }
}
