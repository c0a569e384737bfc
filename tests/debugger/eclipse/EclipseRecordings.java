package eclipse;

import static eclipse.Eclipse.stop;

import harness.Child;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdb.Jdb;
import jdb.JdbCommands;
import targets.Tally;
import targets.WildPointer;

/** Eclipse at the end of recordings that do not end well. */
public final class EclipseRecordings {
    private EclipseRecordings() {}

    @Scenario(compared = false)
    public static void beforeACrash(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        eclipse.act("catch");
        eclipse.attach(replay(run, record(run, WildPointer.class)));
        eclipse.awaitRemark("crash");
        run.expect("the crash", stop("main", WildPointer.class, "read"), eclipse.ask("caller"));
        run.expect("the address", "8", eclipse.variable("address"));
        eclipse.breakAt(WildPointer.class, "aim");
        eclipse.set("$backward", true);
        run.expect("back", stop("main", WildPointer.class, "aim"), eclipse.press("resume"));
        run.expect("the address", "4", eclipse.variable("address"));
        eclipse.finish();
    }

    @Scenario(compared = false)
    public static void atTheEndOfOneCutShort(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        Path recording = run.newDirectory().resolve("run.rec");
        Debuggee recorded =
                Launch.of(run, Tally.class).options("-XX:Record=" + recording).suspended();
        // A change by the debugger ends the file.
        Jdb.attach(recorded, Places.SOURCES)
                .type("stop at " + JdbCommands.place(Tally.class, "print"), "cont", "set sum = 0",
                        "cont");
        recorded.awaitOutput();

        eclipse.act("catch");
        String end = eclipse.attach(replay(run, recording));
        eclipse.awaitRemark("cut short");
        run.expect("the end", stop("main", Tally.class, "print"), eclipse.ask("caller"));
        run.expect("resuming there", end, eclipse.press("resume"));
        run.expect("stepping there", end, eclipse.press("over"));
        eclipse.breakAt(Tally.class, "add");
        eclipse.set("$backward", true);
        run.expect("back", stop("main", Tally.class, "add"), eclipse.press("resume"));
        run.expect("the sum", "5", eclipse.variable("sum"));
        eclipse.finish();
    }

    @Scenario(compared = false)
    public static void openedAtTheFailure(Run run) throws Exception {
        Eclipse eclipse = Eclipse.open(run);
        Path recording = run.newDirectory().resolve("run.rec");
        Launch.ofExample(run, "WhoStoredNull").options("-XX:Record=" + recording).start().awaitOutput();
        eclipse.act("catch");
        run.expect("on attaching", "main at WhoStoredNull:48",
                eclipse.attach(Launch.opening(run, recording.toString())));
        run.expect("the customer", "null", eclipse.evaluate("order.customer"));
        eclipse.finish();
    }

    private static Path record(Run run, Class<?> target) throws Exception {
        Path recording = run.newDirectory().resolve("run.rec");
        Launch.of(run, target).options("-XX:Record=" + recording).start().awaitOutput();
        return recording;
    }

    private static Debuggee replay(Run run, Path recording) throws Exception {
        List<String> command = new ArrayList<>(run.vm().command());
        command.addAll(List.of("-XX:Replay=" + recording, Eclipse.SHOW_TIME,
                "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0"));
        return new Debuggee(run, Child.start(run, command));
    }
}
