package load;

import static java.nio.charset.StandardCharsets.UTF_8;

import harness.Background;
import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import targets.Shop;

/** Clients that keep a {@link Shop} busy, and check each of its answers. */
public final class Customers {
    private static final int ITEMS = 10_000;

    private final int port;
    private final List<Future<Void>> customers = new ArrayList<>();
    private final AtomicLong right = new AtomicLong();
    private final AtomicLong wrong = new AtomicLong();
    private volatile boolean leaving;

    /** Waits for the shop to open, and to give its first answer. */
    public Customers(Debuggee shop) throws IOException, InterruptedException {
        port = Integer.parseInt(
                shop.process().await(Pattern.compile("serving on (\\d+)\n")).group(1));
        ask(1);
    }

    public static Launch shop(Run run) throws IOException {
        return Launch.of(run, Shop.class)
                .classPath(Places.classPathWith("tomcat10-embed-core", "jakarta-annotation-api"))
                .arguments(run.newDirectory().toString());
    }

    /** Each asks for items other than 0, without pause, until {@link #leave}. */
    public void arrive(int count) {
        for (int customer = 1; customer <= count; customer++) {
            int first = customer;
            customers.add(Background.start(() -> {
                for (int item = first; !leaving; item = (item + count) % ITEMS + 1) {
                    ask(item);
                }
            }));
        }
    }

    public void ask(int item) throws IOException {
        URL url = new URL("http", Debuggee.LOOPBACK, port, "/price?item=" + item);
        try (InputStream body = url.openConnection(Proxy.NO_PROXY).getInputStream()) {
            boolean isRight = new String(body.readAllBytes(), UTF_8).equals(Shop.quote(item));
            (isRight ? right : wrong).incrementAndGet();
        }
    }

    /** Ends the load, and returns how many answers were right. None may be wrong or missing. */
    public long leave(Run run) throws Exception {
        leaving = true;
        for (Future<Void> customer : customers) {
            customer.get();
        }
        run.expect("wrong answers", 0L, wrong.get());
        return right.get();
    }
}
