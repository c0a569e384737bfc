package driver;

import bugs.Bugs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How soon a hunt finds bugs, how many schedules it tries, and what the race detector costs. */
record Hunts(int rounds) {
    private static final Pattern PACE = Pattern.compile("in ([\\d,]+) schedules, in ([\\d.]+) s");
    private static final int FOUND = 1;

    void measure() throws Exception {
        findEachBug();
        Table table = new Table("A passing hunt", "Schedules a second, on each core");
        table.row("Two threads", pace(Places.workload("bugs.Bugs", "Updates.increment", "fixed")));
        List<String> junit = Places.application("JUnit5");
        String libraries = junit.get(junit.indexOf("-cp") + 1) + ":" + Places.CLASSES;
        table.row("A JUnit 5 test", pace(List.of("-cp", libraries,
                "org.junit.platform.console.ConsoleLauncher", "-m", "FlakyTest#atomicCount")));
        detector("H2", "TomcatLoad", "Javac");
    }

    private static Finished hunt(int seconds, List<String> program, int status) throws Exception {
        return Finished.run(Vm.VITRO.running(Vm.joined(List.of("--hunt=" + seconds), program)), status);
    }

    private static void findEachBug() throws Exception {
        List<Double> times = new ArrayList<>();
        for (String bug : Bugs.names()) {
            times.add(hunt(20, Places.workload("bugs.Bugs", bug), FOUND).milliseconds());
        }
        new Table("Bugs found", "Median, ms", "Slowest, ms").row(times.size(), new Series(times),
                new Series(List.of(Collections.max(times))));
    }

    private static long pace(List<String> program) throws Exception {
        Matcher report = PACE.matcher(hunt(10, program, 0).errors());
        if (!report.find()) throw new IllegalStateException("The hunt gave no count: " + program);
        return Math.round(Long.parseLong(report.group(1).replace(",", ""))
                / Double.parseDouble(report.group(2)) / Runtime.getRuntime().availableProcessors());
    }

    private void detector(String... names) throws Exception {
        Table table = new Table("Whole process", "Interpreted, ms", "`-XX:+DetectRaces`, ratio");
        for (String name : names) {
            List<String> arguments = Places.application(name);
            Rounds<String> runs = new Rounds<>(rounds, List.of("-Xint", "-XX:+DetectRaces"),
                    option -> Vm.VITRO.running(Vm.joined(List.of(option), arguments)));
            table.row(name, runs.time("-Xint"), runs.time("-XX:+DetectRaces").over(runs.time("-Xint")));
        }
    }
}
