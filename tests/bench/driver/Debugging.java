package driver;

import java.util.List;
import java.util.function.Function;

/** What a debugger's actions and recording cost. */
record Debugging(int rounds) {
    private static final List<String> CASES_LIKE_IDLE =
            List.of("step-over", "watchpoint", "method-breakpoint");
    /** These runs are short, and the differences looked for are small. */
    private static final int EXTRA_ROUNDS = 3;

    void actions() throws Exception {
        Rounds<Vm> runs = new Rounds<>(rounds, List.of(Vm.VITRO, Vm.JIT),
                vm -> Vm.JIT.running(Places.workload("DebugCost", String.join(" ", vm.command))));
        Table table = new Table("DebugCost", "Vitro, ms", "JIT, ms", "Times as fast as the JIT");
        for (String name : runs.reportedNames()) {
            Series vitro = runs.reportedTime(Vm.VITRO, name);
            Series jit = runs.reportedTime(Vm.JIT, name);
            table.row(name, vitro, jit, jit.over(vitro));
        }
        actionsOnCompiledCode();
    }

    /** With so many rounds that nearly all of them run compiled. HotSpot would take minutes. */
    private void actionsOnCompiledCode() throws Exception {
        String vitro = String.join(" ", Vm.VITRO.command) + " -Drounds=60000000";
        List<String> client = Vm.joined(Places.workload("DebugCost", vitro, "idle"), CASES_LIKE_IDLE);
        Rounds<Vm> runs = new Rounds<>(rounds, List.of(Vm.JIT), vm -> vm.running(client));
        Table table = new Table("Compiled work", "ms", "Over an idle debugger");
        for (String name : runs.reportedNames()) {
            Series time = runs.reportedTime(Vm.JIT, name);
            table.row(name, time, time.over(runs.reportedTime(Vm.JIT, "idle")));
        }
    }

    /** The same work, timed by the program itself, since without an agent no client can time it. */
    void attachment() throws Exception {
        List<String> alone = Vm.VITRO.running(Places.workload("Attached$Target"));
        List<String> attached =
                Vm.JIT.running(Places.workload("Attached", String.join(" ", Vm.VITRO.command)));
        Rounds<List<String>> runs =
                new Rounds<>(rounds * EXTRA_ROUNDS, List.of(alone, attached), key -> key);
        Series without = runs.reportedTime(alone, "work");
        Series with = runs.reportedTime(attached, "work");
        new Table("DebugCost's work", "No agent, ms", "Debugger attached, ms", "Ratio")
                .row("idle", without, with, with.over(without));
    }

    void recording(String... applications) throws Exception {
        Table table = new Table(
                "Whole process", "Plain, ms", "`-XX:Record`, ratio", "`-XX:+Rewind`, ratio");
        addRecordingRow(table, "Kernels", Places.workload("Kernels"), Sample::linesWithoutTimes);
        for (String name : applications) {
            addRecordingRow(table, name, Places.application(name), Sample::lines);
        }
    }

    /** It needs the debugger tests' harness, so it lives with them, and prints for itself. */
    static void steppingBack() throws Exception {
        System.out.println();
        var command = new ProcessBuilder("tests/debugger/run", "--bench-rewind").inheritIO();
        if (command.start().waitFor() != 0) throw new IllegalStateException("RewindBench failed");
    }

    private void addRecordingRow(Table table, String name, List<String> arguments,
            Function<Sample, List<String>> result) throws Exception {
        Rounds<Vm> runs = new Rounds<>(rounds, List.of(Vm.VITRO, Vm.RECORDING, Vm.REWINDABLE),
                vm -> vm.running(arguments)).requireSame(result);
        Series plain = runs.time(Vm.VITRO);
        table.row(name, plain, runs.time(Vm.RECORDING).over(plain),
                runs.time(Vm.REWINDABLE).over(plain));
    }
}
