package driver;

import java.util.List;

/** Vitro on JDK 25, against itself on the JDK of the tests, and against that release's HotSpot. */
record Releases(int rounds) {
    private static final String MILLION = "1000000";

    void programs(String... names) throws Exception {
        Table table = new Table("Whole process", "Vitro, ms", "Vitro on 25, ms", "Ratio",
                "25's `-Xint`, ms", "Times as fast as that");
        for (String name : names) {
            List<String> arguments = Places.application(name);
            Rounds<Vm> runs = new Rounds<>(rounds, List.of(Vm.VITRO, Vm.VITRO_ON_25, Vm.XINT_25),
                    vm -> vm.running(arguments));
            Series earlier = runs.time(Vm.VITRO);
            Series later = runs.time(Vm.VITRO_ON_25);
            Series xint = runs.time(Vm.XINT_25);
            table.row(name, earlier, later, later.over(earlier), xint, xint.over(later));
        }
    }

    void virtualThreads() throws Exception {
        List<String> arguments = Places.workload("-Xmx3g", "Crowds", "virtual-threads", MILLION);
        Rounds<Vm> runs = new Rounds<>(rounds, List.of(Vm.VITRO_ON_25, Vm.XINT_25, Vm.JIT_25),
                vm -> vm.running(arguments)).requireSame(Sample::lines);
        Series time = runs.time(Vm.VITRO_ON_25);
        Series memory = runs.memory(Vm.VITRO_ON_25);
        new Table("A million that wait", "Vitro, ms", "Over `-Xint`", "Vitro, MB", "Over HotSpot's")
                .row("Virtual threads", time, time.over(runs.time(Vm.XINT_25)), memory,
                        memory.over(runs.memory(Vm.JIT_25)));
    }
}
