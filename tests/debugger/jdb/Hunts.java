package jdb;

import harness.Child;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import java.nio.file.Path;

/** Seeded schedules under jdb, and the recordings that a hunt leaves. */
public final class Hunts {
    private Hunts() {}

    @Scenario(compared = false)
    public static void backOverTheGuiltyWrite(Run run) throws Exception {
        Path file = run.newDirectory().resolve("lost.rec");
        Child hunt = Launch.ofExample(run, "LostSale").inMode("--hunt=150")
                .options("-XX:Record=" + file).start().process();
        run.expect("the hunt's status", 1, hunt.awaitExit());
        Jdb jdb = Jdb.attachAtStop(Launch.opening(run, file.toString()), Places.EXAMPLE_SOURCES);
        String replies = jdb.type(Jdb.scriptOf("LostSale").toArray(String[]::new));
        run.expectContains("the failure", "stock.sold = 1", replies);
        run.expectContains("the write", "is 1, will be 1", replies);
        run.expectContains("what it had read", "before = 0", replies);
    }

    @Scenario(compared = false)
    public static void aMisplacedHuntIsExplained(Run run) throws Exception {
        Child hunt = Launch.ofExample(run, "LostSale").options("-ea", "--hunt").start().process();
        run.expect("the status", 1, hunt.awaitExit());
        run.expectContains("the message", "--hunt (it must be the first argument", hunt.output());
    }

    @Scenario(compared = false)
    public static void aDebuggerLeavesTheScheduleAlone(Run run) throws Exception {
        for (int seed = 1; seed <= 4; seed++) {
            String[] options = {"-XX:Schedule=" + seed, "-XX:+PrintTicks", "-XX:+Rewind"};
            String alone = Launch.ofExample(run, "LostSale").options(options).start().awaitOutput();
            Debuggee watched = Launch.ofExample(run, "LostSale").options(options).suspended();
            Jdb jdb = Jdb.attach(watched, Places.EXAMPLE_SOURCES);
            run.expectContains("the stop", "Breakpoint hit",
                    jdb.type("stop in LostSale$Stock.sell", "cont", "stepi", "stepi", "next"));
            jdb.quit();
            run.expect("seed " + seed, alone, watched.awaitOutput());
        }
    }
}
