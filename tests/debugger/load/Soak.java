package load;

import com.sun.jdi.IntegerValue;
import com.sun.jdi.StringReference;
import harness.Background;
import harness.Client;
import harness.Debuggee;
import harness.ResourceUsage;
import harness.Run;
import harness.Scenario;
import harness.Vm;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import jdi.Session;
import targets.Shop;

/** Tomcat under load, with a debugger coming and going all the while; then Vitro at its limits. */
public final class Soak {
    private static final int CUSTOMERS = 50;
    private static final int VISITS_PER_MINUTE = 100;
    private static final int REPORTS = 10;
    private static final double TOLERATED_MEMORY_GROWTH = 1.1;
    private static final Duration TOLERATED_DELAY = Duration.ofMinutes(10);

    private Soak() {}

    public static void main(String[] arguments) throws Exception {
        Duration length = Duration.ofSeconds(Long.parseLong(arguments[0]));
        Run run = new Run(Vm.VITRO, Client.JDK);
        try (run) {
            Future<Void> work = Background.start(() -> {
                serve(run, length);
                report("10,000 threads", () -> Limits.threads(run, 10_000));
                report("50,000 classes", () -> Limits.classes(run, 50_000));
                report("100,000 frames", () -> Limits.frames(run, 100_000));
                report("4 GB of objects", () -> Limits.megabytes(run, 4096));
            });
            work.get(length.plus(TOLERATED_DELAY).toSeconds(), TimeUnit.SECONDS);
        }
        run.failures().forEach(System.out::println);
        System.out.println(run.failures().isEmpty() ? "The soak passed." : "The soak failed.");
        System.exit(run.failures().isEmpty() ? 0 : 1);
    }

    @Scenario(compared = false)
    public static void fewVisits(Run run) throws Exception {
        Debuggee shop = Customers.shop(run).running();
        Session first = new Session(shop);
        Customers customers = new Customers(shop);
        customers.arrive(CUSTOMERS);
        visit(first);
        for (int count = 0; count < 10; count++) {
            visit(new Session(shop));
        }
        run.check("customers were served", customers.leave(run) > 0);
    }

    private static void serve(Run run, Duration length) throws Exception {
        Debuggee shop = Customers.shop(run).options("-Xmx128m").running();
        Session first = new Session(shop);
        Customers customers = new Customers(shop);
        customers.arrive(CUSTOMERS);
        visit(first);
        long visits = Math.max(REPORTS, length.toSeconds() * VISITS_PER_MINUTE / 60);
        Instant start = Instant.now();
        List<ResourceUsage> usages = new ArrayList<>();
        for (int count = 1; count <= visits; count++) {
            visit(new Session(shop));
            Instant due = start.plus(length.multipliedBy(count).dividedBy(visits));
            Thread.sleep(Math.max(0, Duration.between(Instant.now(), due).toMillis()));
            if (count % (visits / REPORTS) == 0) {
                ResourceUsage usage = ResourceUsage.of(shop);
                usages.add(usage);
                System.out.println("after " + count + " visits: " + usage);
            }
        }
        System.out.println(customers.leave(run) + " right answers");
        expectFlat(run, usages.get(REPORTS / 3), usages.get(usages.size() - 1));
        shop.process().close();
    }

    /** Stops in the servlet, evaluates there, and detaches. */
    private static void visit(Session session) throws Exception {
        session.enable(session.breakpoint(Shop.class, "respond"));
        session.next();
        session.clearRequests();
        int item = ((IntegerValue) session.local("item")).value();
        var quote = (StringReference) session.local("quote");
        var query = (StringReference) session.call(session.object("request"), "getQueryString");
        Run run = session.debuggee().run();
        run.expect("quote", Shop.quote(item), quote.value());
        run.expect("query", "item=" + item, query.value());
        session.detach();
    }

    /** The customers' connections come and go, so the descriptors may differ by that many. */
    private static void expectFlat(Run run, ResourceUsage warm, ResourceUsage last) {
        run.check("memory is flat", last.megabytes() <= warm.megabytes() * TOLERATED_MEMORY_GROWTH);
        run.check("descriptors are flat", last.descriptors() <= warm.descriptors() + CUSTOMERS);
    }

    private static void report(String limit, Callable<ResourceUsage> test) throws Exception {
        Instant start = Instant.now();
        ResourceUsage usage = test.call();
        long milliseconds = Duration.between(start, Instant.now()).toMillis();
        System.out.println(limit + ": " + milliseconds + " ms, " + usage);
    }
}
