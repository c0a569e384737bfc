package targets;

import java.util.ArrayList;
import java.util.List;

/** An ordinary small program, with objects, a loop, a lock and an exception. */
public final class Bank {
    static int transfers;

    private Bank() {}

    public static final class Account {
        final String owner;
        final List<String> history = new ArrayList<>();
        final int[] limits = {10, 20, 30};
        long balance;

        Account(String owner, long balance) {
            this.owner = owner;
            this.balance = balance;
        }

        synchronized long add(long amount) {
            if (balance + amount < 0) { // @add
                throw new IllegalStateException(owner + " lacks " + -amount);
            }
            balance += amount;
            history.add("moved " + amount);
            return balance;
        }

        @Override
        public String toString() {
            return owner + "=" + balance;
        }
    }

    public static void main(String[] arguments) {
        Account checking = new Account("checking", 100); // @start
        Account savings = new Account("épargne", 0);
        for (int round = 1; round <= 3; round++) {
            try {
                transfer(checking, savings, round * 25); // @loop
            } catch (IllegalStateException refused) {
                System.out.println(refused.getMessage());
            }
        }
        System.out.println(checking + " " + savings + " " + transfers); // @end
    }

    static void transfer(Account from, Account to, int amount) {
        long left = from.add(-amount); // @transfer
        long total = left + to.add(amount);
        transfers += total > 0 ? 1 : 0; // @count
    }
}
