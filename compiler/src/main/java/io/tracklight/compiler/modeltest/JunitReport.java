package io.tracklight.compiler.modeltest;

import io.tracklight.compiler.report.Printable;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes outcomes as the XML that CI servers read: a suite for each file, and a case for each test. */
public final class JunitReport {
    private final XMLStreamWriter xml;

    private JunitReport(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static String of(List<Outcome> outcomes) {
        StringWriter text = new StringWriter();
        try {
            new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(outcomes);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private void write(List<Outcome> outcomes) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        start("testsuites", 0);
        totals(outcomes);
        Map<Path, List<Outcome>> files = outcomes.stream()
                .collect(Collectors.groupingBy(Outcome::file, LinkedHashMap::new, Collectors.toList()));
        for (Map.Entry<Path, List<Outcome>> file : files.entrySet()) {
            start("testsuite", 1);
            attribute("name", file.getKey());
            totals(file.getValue());
            for (Outcome outcome : file.getValue()) {
                test(outcome);
            }
            xml.writeEndElement();
        }
        xml.writeEndDocument();
        xml.close();
    }

    private void test(Outcome outcome) throws XMLStreamException {
        start("testcase", 2);
        attribute("name", outcome.name());
        attribute("classname", outcome.file());
        attribute("time", seconds(List.of(outcome)));
        if (!outcome.isGood()) {
            start(outcome.status() == Outcome.Status.FAILED ? "failure" : "error", 3);
            attribute("message", outcome.report().get(0));
            xml.writeCharacters(legal(String.join("\n", outcome.report())));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private void totals(List<Outcome> outcomes) throws XMLStreamException {
        attribute("tests", outcomes.size());
        attribute("failures", count(outcomes, Outcome.Status.FAILED));
        attribute("errors", count(outcomes, Outcome.Status.BROKEN));
        attribute("time", seconds(outcomes));
    }

    private static long count(List<Outcome> outcomes, Outcome.Status status) {
        return outcomes.stream().filter(outcome -> outcome.status() == status).count();
    }

    private static BigDecimal seconds(List<Outcome> outcomes) {
        return BigDecimal.valueOf(
                outcomes.stream()
                        .mapToLong(outcome -> outcome.time().toMillis())
                        .sum(),
                3);
    }

    private void start(String element, int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
    }

    private void attribute(String name, Object value) throws XMLStreamException {
        xml.writeAttribute(name, legal(Printable.of(value.toString())));
    }

    /** XML has no way to write these. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cs}\\uFFFE\\uFFFF]", "\uFFFD");
    }
}
