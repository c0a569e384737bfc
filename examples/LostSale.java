/*
 * A race that HotSpot almost never shows: two tills each sell one item, and one sale is lost. Have
 * `vitro --hunt` find the schedule, open its recording with `vitro --debug`, and go back to the write.
 *
 * jdb> print stock.sold
 * jdb> watch LostSale$Stock.sold
 * jdb> set $backward = true
 * jdb> cont
 * jdb> print this.sold
 * jdb> locals
 * jdb> unwatch LostSale$Stock.sold
 * jdb> stepi
 * jdb> print this.sold
 */
public class LostSale {
    static class Stock {
        int sold;

        void sell() {
            int before = sold;
            sold = before + 1;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Stock stock = new Stock();
        Thread left = new Thread(stock::sell, "left till");
        Thread right = new Thread(stock::sell, "right till");
        left.start();
        right.start();
        left.join();
        right.join();
        if (stock.sold != 2) throw new AssertionError("sold " + stock.sold + " of 2");
        System.out.println("both sales are counted");
    }
}
