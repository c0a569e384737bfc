package eclipse;

import static eclipse.Eclipse.stop;

import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import targets.Tally;

/** The variables of -XX:+ShowTime in Eclipse, and its stops at both ends of history. */
public final class EclipseControls {
    private static final String START_OF_HISTORY = "start of history";

    private EclipseControls() {}

    @Scenario(compared = false)
    public static void turnInTheVariablesView(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        Debuggee program = startAt(run, eclipse, "print");
        run.expect("at first", "false", eclipse.variable("$backward"));
        eclipse.set("$backward", true);
        run.expect("once set", "true", eclipse.variable("$backward"));
        eclipse.press("over");
        run.expect("over", inMain("add"), eclipse.press("over"));
        run.expect("the sum", "5", eclipse.variable("sum"));
        run.expect("over a call", inMain("call"), eclipse.press("over"));
        eclipse.breakAt(Tally.class, "square");
        run.expect("resume", inMain("square"), eclipse.press("resume"));
        run.expect("the number", "2", eclipse.variable("number"));
        run.expect("return", inMain("call"), eclipse.press("return"));
        run.expect("the evaluator turns", "false", eclipse.evaluate("$backward = false"));
        run.expect("into", inMain("square"), eclipse.press("into"));
        eclipse.finish();
        program.expectEnd(0, "14\n");
    }

    @Scenario(compared = false)
    public static void bookmarks(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        eclipse.act("catch");
        startAt(run, eclipse, "square");
        String early = eclipse.variable("$moment");
        run.expect("the evaluator reads it", early, eclipse.evaluate("$moment"));
        eclipse.press("resume");
        eclipse.press("resume");
        eclipse.press("return");
        String late = eclipse.variable("$moment");

        eclipse.set("$moment", early);
        run.expect("back", inMain("square"), eclipse.press("resume"));
        run.expect("the number", "1", eclipse.variable("number"));
        eclipse.evaluate("$moment = " + late + "L");
        run.expect("on", inMain("call"), eclipse.press("resume"));
        run.expect("the moment", late, eclipse.variable("$moment"));
        // Eclipse would go on by itself from a step over that ends in a deeper frame.
        eclipse.set("$moment", early);
        run.expect("back by a step", inMain("square"), eclipse.press("over"));
        run.expect("the moment", early, eclipse.variable("$moment"));
        eclipse.finish();
    }

    @Scenario(compared = false)
    public static void fromTheExitToTheStartAndBack(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        eclipse.act("catch");
        Debuggee program = Launch.of(run, Tally.class)
                .options(Eclipse.SHOW_TIME, "-XX:+StopAtExit")
                .suspended();
        String exit = eclipse.attach(program);
        run.expectContains("the exit", " at ", exit);
        run.expectContains("the output", "14\n", program.process().output());
        String lastMoment = eclipse.variable("$moment");
        eclipse.set("$backward", true);
        run.expectContains("the start", "main at ", eclipse.press("resume"));
        eclipse.awaitRemark(START_OF_HISTORY);
        expectUsable(run, eclipse);
        eclipse.act("clear");
        eclipse.act("catch");
        run.expect("the exit again", exit, eclipse.press("resume"));
        run.expect("its moment", lastMoment, eclipse.variable("$moment"));
        run.expect("past the exit", Eclipse.TERMINATED, eclipse.press("resume"));
        eclipse.finish();
        run.expect("exit status", 0, program.process().awaitExit());
    }

    @Scenario(compared = false)
    public static void toTheStartWithOnlyABreakpoint(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        startAt(run, eclipse, "first");
        eclipse.set("$backward", true);
        run.expectContains("the start", "main at ", eclipse.press("resume"));
        eclipse.awaitRemark(START_OF_HISTORY);
        eclipse.act("clear");
        expectUsable(run, eclipse);
        eclipse.finish();
    }

    @Scenario(compared = false)
    public static void toTheStartByStepping(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        startAt(run, eclipse, "first");
        eclipse.act("clear");
        eclipse.set("$backward", true);
        run.expectContains("the start", "main at ", eclipse.press("over"));
        eclipse.awaitRemark(START_OF_HISTORY);
        expectUsable(run, eclipse);
        eclipse.finish();
    }

    /** With no request to announce a stop by, the VM stands still, and Suspend shows where. */
    @Scenario(compared = false)
    public static void bothEndsWithNoRequest(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        eclipse.attachAndRun(Launch.of(run, Tally.class)
                .options(Eclipse.SHOW_TIME, "-XX:+StopAtExit")
                .suspended());
        eclipse.awaitRemark("held still");
        // The main thread has ended before the exit, and the VM has gone back into it.
        run.expect("the exit", "main running", eclipse.ask("revival", "main"));
        run.expectContains("suspended", "main at ", eclipse.press("suspend"));
        eclipse.set("$backward", true);
        eclipse.act("resume");
        eclipse.awaitRemark(START_OF_HISTORY);
        run.expectContains("the start", "main at ", eclipse.press("suspend"));
        expectUsable(run, eclipse);
        eclipse.finish();
    }

    /** At the start of history time has turned forward, and evaluation and breakpoints work. */
    private static void expectUsable(Run run, Eclipse eclipse) throws Exception {
        run.expect("$backward", "false", eclipse.variable("$backward"));
        run.expect("a call", "2a", eclipse.evaluate("Integer.toHexString(42)"));
        eclipse.breakAt(Tally.class, "add");
        run.expect("a new breakpoint", inMain("add"), eclipse.press("resume"));
        run.expect("the sum", "0", eclipse.variable("sum"));
    }

    private static Debuggee startAt(Run run, Eclipse eclipse, String label) throws Exception {
        return eclipse.startAt(Launch.of(run, Tally.class), Tally.class, label);
    }

    private static String inMain(String label) throws Exception {
        return stop("main", Tally.class, label);
    }
}
