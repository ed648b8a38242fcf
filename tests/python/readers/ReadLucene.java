import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.search.suggest.FileDictionary;
import org.apache.lucene.util.CharsRef;

/** Prints a suggester's dictionary or a synonyms file as Solr's classes read it, two cells a line. */
class ReadLucene {
    public static void main(String[] arguments) throws Exception {
        var out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        var file = Files.newBufferedReader(Path.of(arguments[1]));
        if (arguments[0].equals("dictionary")) {
            var entries = new FileDictionary(file).getEntryIterator();
            for (var term = entries.next(); term != null; term = entries.next()) {
                out.println(term.utf8ToString() + "\t" + entries.weight());
            }
        } else {
            new SolrSynonymParser(true, true, new WhitespaceAnalyzer()) {
                @Override
                public void add(CharsRef input, CharsRef output, boolean keepsInput) {
                    out.println((input + "\t" + output).replace('\0', ' '));
                }
            }.parse(file);
        }
    }
}
