package driver;

import java.util.ArrayList;
import java.util.List;

/** The speed of plain execution, against HotSpot's two interpreters and its JIT. */
record Execution(int rounds) {
    private static final List<Vm> MACHINES = List.of(Vm.VITRO, Vm.XINT, Vm.ZERO, Vm.JIT);
    private static final int START_UP_ROUNDS = 31;

    void kernels(String workload) throws Exception {
        Rounds<Vm> runs =
                new Rounds<>(rounds, MACHINES, vm -> vm.running(Places.workload(workload)))
                        .requireSame(Sample::linesWithoutTimes);
        Table table = speedTable(workload);
        List<Double> leads = new ArrayList<>();
        List<Double> lags = new ArrayList<>();
        for (String name : runs.reportedNames()) {
            Series vitro = runs.reportedTime(Vm.VITRO, name);
            Series xint = runs.reportedTime(Vm.XINT, name);
            Series zero = runs.reportedTime(Vm.ZERO, name);
            Series jit = runs.reportedTime(Vm.JIT, name);
            double lead = Series.faster(xint, zero).over(vitro);
            double lag = vitro.over(jit);
            table.row(name, vitro, xint, zero, jit, lead, lag);
            leads.add(lead);
            lags.add(lag);
        }
        table.row("Geometric mean", "", "", "", "", geometricMean(leads), geometricMean(lags));
    }

    void programs(String... names) throws Exception {
        Table table = speedTable("Whole process", "Vitro, MB", "JIT, MB");
        for (String name : names) {
            List<String> arguments = Places.application(name);
            Rounds<Vm> runs = new Rounds<>(rounds, MACHINES, vm -> vm.running(arguments))
                    .requireSame(Sample::lines);
            Series vitro = runs.time(Vm.VITRO);
            Series xint = runs.time(Vm.XINT);
            Series zero = runs.time(Vm.ZERO);
            Series jit = runs.time(Vm.JIT);
            table.row(name, vitro, xint, zero, jit, Series.faster(xint, zero).over(vitro),
                    vitro.over(jit), runs.memory(Vm.VITRO), runs.memory(Vm.JIT));
        }
    }

    void startUp() throws Exception {
        Table table = new Table(
                "Start-up", "Vitro, ms", "`java`, ms", "Ratio", "Vitro, MB", "`java`, MB");
        for (String name : List.of("Hello", "HelloLambda")) {
            Rounds<Vm> runs = new Rounds<>(START_UP_ROUNDS, List.of(Vm.VITRO, Vm.JIT),
                    vm -> vm.running(Places.workload(name))).requireSame(Sample::lines);
            table.row(name, runs.time(Vm.VITRO), runs.time(Vm.JIT),
                    runs.time(Vm.VITRO).over(runs.time(Vm.JIT)), runs.memory(Vm.VITRO),
                    runs.memory(Vm.JIT));
        }
    }

    private static Table speedTable(String subject, String... moreHeadings) {
        List<String> headings = List.of(subject, "Vitro, ms", "`-Xint`, ms", "Zero, ms", "JIT, ms",
                "Times as fast as the faster interpreter", "Times as slow as the JIT");
        return new Table(Vm.joined(headings, List.of(moreHeadings)).toArray(String[]::new));
    }

    private static double geometricMean(List<Double> values) {
        return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
    }
}
