package jdb;

import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import java.util.List;

/** Each example, with the very commands that its comment suggests. */
public final class Examples {
    private Examples() {}

    @Scenario
    public static void callChain(Run run) throws Exception {
        Debuggee debuggee = Launch.ofExample(run, "CallChain").suspended();
        String replies = playScript(debuggee, "CallChain");
        run.expectContains("the stack", "[4] CallChain.main (CallChain.java:", replies);
        run.expectContains("the throwing frame", "message = \"方法 c 出错了\"", replies);
        debuggee.noteEnd();
    }

    @Scenario
    public static void arithmetic(Run run) throws Exception {
        play(run, "Arithmetic").expectEnd(0, "90000\n42\n");
    }

    @Scenario
    public static void slotReuse(Run run) throws Exception {
        play(run, "SlotReuse").noteEnd();
    }

    @Scenario
    public static void tryFinally(Run run) throws Exception {
        play(run, "TryFinally").noteEnd();
    }

    @Scenario
    public static void escape(Run run) throws Exception {
        play(run, "Escape").noteEnd();
    }

    @Scenario
    public static void generations(Run run) throws Exception {
        play(run, "Generations").expectEnd(0, "kept 10 of 200 blocks\n");
    }

    @Scenario
    public static void recursion(Run run) throws Exception {
        List<Integer> usual = depths(play(run, "Recursion"));
        List<Integer> small =
                depths(Launch.ofExample(run, "Recursion").options("-Xss256k").start());
        List<Integer> large = depths(Launch.ofExample(run, "Recursion").options("-Xss4m").start());
        run.check("a smaller stack holds fewer frames", small.get(0) < usual.get(0));
        run.check("a larger stack holds more", large.get(0) > usual.get(0));
        run.check("bigger frames fill it sooner", large.get(1) < large.get(0));
    }

    /** Types an example's commands, and returns the replies. */
    public static String playScript(Debuggee debuggee, String example) throws Exception {
        Jdb jdb = Jdb.attach(debuggee, Places.EXAMPLE_SOURCES);
        return jdb.type(Jdb.scriptOf(example).toArray(String[]::new));
    }

    private static Debuggee play(Run run, String example) throws Exception {
        Debuggee debuggee = Launch.ofExample(run, example).suspended();
        run.expectContains("the replies", "The application exited", playScript(debuggee, example));
        return debuggee;
    }

    private static List<Integer> depths(Debuggee recursion) throws InterruptedException {
        return recursion.awaitOutput().lines()
                .map(line -> Integer.valueOf(line.substring(line.indexOf(": ") + 2)))
                .toList();
    }
}
