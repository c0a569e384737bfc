package driver;

import java.util.List;

/** How time and memory grow when the job is ten times as big. */
record Growth(int rounds) {
    private static final int FACTOR = 10;

    void measure() throws Exception {
        Table table = new Table(
                "Ten times the", "From", "Smaller run, ms", "Time, ratio", "Memory, ratio");
        addRow(table, "live-megabytes", 50);
        addRow(table, "threads", 1_000);
        addRow(table, "classes", 5_000);
        addBreakpointRow(table, 500);
    }

    private void addRow(Table table, String kind, int size) throws Exception {
        Rounds<Integer> runs = new Rounds<>(rounds, List.of(size, size * FACTOR),
                count -> Vm.VITRO.running(Places.workload("Crowds", kind, count.toString())));
        table.row(kind, size, runs.time(size), runs.time(size * FACTOR).over(runs.time(size)),
                runs.memory(size * FACTOR).over(runs.memory(size)));
    }

    /** The process that is timed is the client, so it reports the VM's figures. */
    private void addBreakpointRow(Table table, int size) throws Exception {
        String vitro = String.join(" ", Vm.VITRO.command);
        Rounds<Integer> runs = new Rounds<>(rounds, List.of(size, size * FACTOR),
                count -> Vm.JIT.running(Places.workload("ManyBreakpoints", vitro, "" + count)));
        Series time = runs.reportedTime(size, "milliseconds");
        table.row("breakpoints", size, time,
                runs.reportedTime(size * FACTOR, "milliseconds").over(time),
                runs.reportedTime(size * FACTOR, "kilobytes")
                        .over(runs.reportedTime(size, "kilobytes")));
    }
}
