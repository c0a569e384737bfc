package eclipse;

import harness.Child;
import harness.Client;
import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Skipped;
import harness.Sources;
import harness.Vm;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;

/**
 * A user's hands on Eclipse's debugger. A stop is described as "THREAD at CLASS:LINE", and the
 * program's end as "terminated".
 */
final class Eclipse {
    static final String TERMINATED = "terminated";
    static final String SHOW_TIME = "-XX:+ShowTime";

    /** A reply may come in the middle of a line of Eclipse's log. */
    private static final Pattern REPLY = Pattern.compile("reply: (.*)\n");
    /** Eclipse takes seconds to start, so one that a scenario has finished with serves the next. */
    private static final Queue<Child> IDLE = new ConcurrentLinkedQueue<>();

    private final Run run;
    private final Child console;
    private final int outputBefore;
    private Debuggee debuggee;
    private volatile boolean isFinished;

    private Eclipse(Run run, Child console) {
        this.run = run;
        this.console = console;
        outputBefore = console.output().length();
        run.own(this::endIfUnfinished);
    }

    /** An Eclipse with no launch and no breakpoints. */
    static Eclipse open(Run run) throws IOException, Skipped {
        Child idle = IDLE.poll();
        return new Eclipse(run, idle != null ? idle : start());
    }

    private static Child start() throws IOException, Skipped {
        Run lifetime = new Run(Vm.HOTSPOT, Client.ECLIPSE);
        Runtime.getRuntime().addShutdownHook(new Thread(lifetime::close));
        return Child.start(lifetime, new Installation(lifetime).command());
    }

    /** How a thread's stop at a marked line is described. */
    static String stop(String thread, Class<?> target, String label) throws IOException {
        return thread + " at " + target.getName() + ":" + Sources.line(target, label);
    }

    void breakAt(Class<?> target, String label) throws Exception {
        act("break", target.getName(), String.valueOf(Sources.line(target, label)));
    }

    /** Starts a program with -XX:+ShowTime, and runs it to a new breakpoint in its main thread. */
    Debuggee startAt(Launch launch, Class<?> target, String label) throws Exception {
        breakAt(target, label);
        String first = attach(launch.options(SHOW_TIME).suspended());
        run.expect("the first stop", stop("main", target, label), first);
        return debuggee;
    }

    /** Attaches to a program that waits for it, which then runs, and returns its first stop. */
    String attach(Debuggee program) throws Exception {
        attachAndRun(program);
        return ask("await");
    }

    void attachAndRun(Debuggee program) throws Exception {
        debuggee = program;
        act("attach", Debuggee.LOOPBACK, String.valueOf(program.awaitPort()));
    }

    /** Presses resume, into, over, return or suspend, and returns the next stop. */
    String press(String button) throws Exception {
        act(button);
        return ask("await");
    }

    /** Waits for the VM to print this. */
    void awaitRemark(String text) throws InterruptedException {
        debuggee.process().await(text);
    }

    /** A value in the Variables view. */
    String variable(String name) throws Exception {
        return ask("variable", name);
    }

    /** Changes a value in the Variables view. */
    void set(String name, Object value) throws Exception {
        act("set", name, value.toString());
    }

    String evaluate(String snippet) throws Exception {
        return ask("evaluate", snippet);
    }

    /** Does one of the console's actions that have no result. */
    void act(String... words) throws Exception {
        String reply = ask(words);
        if (!reply.equals("done")) {
            throw new IllegalStateException(String.join(" ", words) + ": " + reply);
        }
    }

    String ask(String... words) throws Exception {
        // A port would make two runs' transcripts differ.
        run.note("> " + (words[0].equals("attach") ? words[0] : String.join(" ", words)));
        console.sendLine(String.join("\t", words));
        return console.await(REPLY).group(1);
    }

    /** Disconnects, checks Eclipse's error log, and leaves it as it was opened. */
    void finish() throws Exception {
        run.expect("Eclipse's error log", "", ask("errors"));
        act("disconnect");
        act("clear");
        isFinished = true;
        IDLE.add(console);
    }

    private void endIfUnfinished() {
        if (!isFinished) {
            console.close();
            run.fail("Eclipse printed: " + console.output().substring(outputBefore));
        }
    }
}
