// classpath: /usr/share/java/clojure.jar

/** Clojure compiles and runs forms that use records, lazy sequences, transactions and agents. */
public class Clojure {
    private static final String PROGRAM = """
            (defprotocol Shape (area [shape]))
            (defrecord Square [side] Shape (area [_] (* side side)))
            (println (reduce + (map (comp area ->Square) (range 1/2 100))))

            (def fibonacci (lazy-cat [0N 1N] (map + fibonacci (rest fibonacci))))
            (println (nth fibonacci 300))
            (println (into (sorted-map) (frequencies (re-seq #"\\d" (str (nth fibonacci 900))))))

            (def accounts (vec (repeatedly 2 #(ref 1000))))
            (defn transfer [amount]
              (dosync (alter (accounts 0) - amount) (alter (accounts 1) + amount)))
            (run! deref (mapv #(future (dotimes [_ 20] (transfer %))) (range 4)))
            (println (map deref accounts))

            (def log (agent []))
            (dotimes [n 5] (send log conj n))
            (await log)
            (println @log (try (inc "one") (catch ClassCastException e (.getMessage e))))
            (shutdown-agents)
            """;

    public static void main(String[] arguments) {
        clojure.main.main(new String[] {"-e", PROGRAM});
    }
}
