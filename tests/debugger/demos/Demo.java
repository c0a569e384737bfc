package demos;

import harness.Client;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Vm;
import jdb.Jdb;

/** Starts an example on Vitro, attaches the real jdb, and shows the example's session. */
public final class Demo {
    private static final String AGENT =
            "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=5005";

    private Demo() {}

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "--demo-rewind" -> show("WhoStoredNull", "-XX:+Rewind");
            case "--demo-hunt" -> hunt("LostSale");
            default -> show("CallChain");
        }
    }

    private static void hunt(String example) throws Exception {
        try (Run hotSpot = new Run(Vm.HOTSPOT, Client.JDK); Run run = new Run(Vm.VITRO, Client.JDK)) {
            System.out.println("$ java " + example);
            System.out.println(Launch.ofExample(hotSpot, example).start().awaitOutput());
            System.out.println("$ vitro --hunt " + example);
            System.out.println(Launch.ofExample(run, example).inMode("--hunt").start().awaitOutput());
            System.out.println("$ vitro --debug hunt.rec &\n$ jdb -attach 5005");
            Debuggee replay = Launch.opening(run, "hunt.rec");
            play(Jdb.attachAtStop(replay, Places.EXAMPLE_SOURCES), example);
        }
    }

    private static void play(Jdb jdb, String example) throws Exception {
        for (String command : Jdb.scriptOf(example)) {
            System.out.println(jdb.prompt() + command);
            System.out.print(jdb.ask(command));
        }
    }

    private static void show(String example, String... options) throws Exception {
        try (Run run = new Run(Vm.VITRO, Client.JDK)) {
            System.out.println("Debugging examples/" + example + ".java with jdb.\n");
            Debuggee debuggee = Launch.ofExample(run, example).options(options).suspended();
            play(Jdb.attach(debuggee, Places.EXAMPLE_SOURCES), example);
            System.out.println("\nThe program printed:\n");
            System.out.print(debuggee.awaitOutput());
            System.out.println("\nIts exit status was " + debuggee.process().awaitExit() + ".");
            showHowToRepeat(example, options);
        }
    }

    private static void showHowToRepeat(String example, String... options) {
        String vitro = ("build/bin/vitro " + String.join(" ", options)).strip();
        System.out.println("\nTo type the commands yourself, in two terminals:\n");
        System.out.println("  " + vitro + " " + AGENT + " \\");
        System.out.println(
                "      -cp " + Places.ROOT.relativize(Places.EXAMPLE_CLASSES) + " " + example);
        System.out.println("  jdb -sourcepath examples -attach 5005");
    }
}
