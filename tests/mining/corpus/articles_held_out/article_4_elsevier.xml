<?xml version="1.0" encoding="UTF-8"?>
<!-- This article is invented test data. It reports no real experiment, and its references do not exist. -->
<full-text-retrieval-response xmlns="http://www.elsevier.com/xml/svapi/article/dtd" xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<coredata><prism:doi>10.5555/invented.2004</prism:doi><dc:title>Organic-free gallosilicate zeolites from sodium and potassium gels</dc:title><prism:publicationName>Journal of Invented Porous Solids</prism:publicationName><prism:coverDate>2023-06-01</prism:coverDate></coredata>
<originalText>
<xocs:doc xmlns:xocs="http://www.elsevier.com/xml/xocs/dtd" xmlns="http://www.elsevier.com/xml/ja/dtd" xmlns:ce="http://www.elsevier.com/xml/common/dtd" xmlns:sb="http://www.elsevier.com/xml/common/struct-bib/dtd">
<xocs:meta><xocs:srctitle>Journal of Invented Porous Solids</xocs:srctitle><xocs:doi>10.5555/invented.2004</xocs:doi><xocs:cover-date-year>2023</xocs:cover-date-year></xocs:meta>
<xocs:serial-item>
<article version="5.5" xml:lang="en" docsubtype="fla">
<item-info><jid>INVENT</jid><aid>2004</aid><ce:pii>S0000-0000(23)02004-0</ce:pii><ce:doi>10.5555/invented.2004</ce:doi><ce:copyright type="unknown" year="2023"/></item-info>
<ce:floats>
<ce:table xmlns="http://www.elsevier.com/xml/common/cals/dtd" id="t1" frame="topbot"><ce:label>Table 1</ce:label>
<ce:caption><ce:simple-para>Representative syntheses.</ce:simple-para></ce:caption>
<tgroup cols="6">
<colspec colnum="1" colname="col1"/><colspec colnum="2" colname="col2"/><colspec colnum="3" colname="col3"/><colspec colnum="4" colname="col4"/><colspec colnum="5" colname="col5"/><colspec colnum="6" colname="col6"/>
<thead>
<row><ce:entry morerows="1">Run</ce:entry><ce:entry namest="col2" nameend="col4">Gel composition</ce:entry><ce:entry morerows="1"><ce:italic>t</ce:italic>/d</ce:entry><ce:entry morerows="1">Product<ce:cross-ref refid="t1a"><ce:sup loc="post">a</ce:sup></ce:cross-ref></ce:entry></row>
<row><ce:entry><ce:italic>u</ce:italic></ce:entry><ce:entry><ce:italic>v</ce:italic></ce:entry><ce:entry><ce:italic>s</ce:italic></ce:entry></row>
</thead>
<tbody>
<row><ce:entry>1</ce:entry><ce:entry>6.0</ce:entry><ce:entry>0</ce:entry><ce:entry morerows="2">10</ce:entry><ce:entry>10</ce:entry><ce:entry>NAT</ce:entry></row>
<row><ce:entry>2<ce:cross-ref refid="t1b"><ce:sup loc="post">b</ce:sup></ce:cross-ref></ce:entry><ce:entry>3.0</ce:entry><ce:entry>0</ce:entry><ce:entry>14</ce:entry><ce:entry>MAZ</ce:entry></row>
<row><ce:entry>3</ce:entry><ce:entry>0</ce:entry><ce:entry>3.0</ce:entry><ce:entry>8</ce:entry><ce:entry>CGS</ce:entry></row>
<row><ce:entry>4</ce:entry><ce:entry>0</ce:entry><ce:entry>4.0</ce:entry><ce:entry morerows="1">15</ce:entry><ce:entry>7</ce:entry><ce:entry>LTL</ce:entry></row>
<row><ce:entry>5</ce:entry><ce:entry>0.5</ce:entry><ce:entry>0.5</ce:entry><ce:entry>21</ce:entry><ce:entry>A</ce:entry></row>
<row><ce:entry>6</ce:entry><ce:entry>2.0</ce:entry><ce:entry>2.0</ce:entry><ce:entry>10</ce:entry><ce:entry>10</ce:entry><ce:entry>NAT + CGS</ce:entry></row>
</tbody>
</tgroup>
<ce:table-footnote id="t1a"><ce:label>a</ce:label><ce:note-para>A stands for amorphous.</ce:note-para></ce:table-footnote>
<ce:table-footnote id="t1b"><ce:label>b</ce:label><ce:note-para>Crystallized at 100<ce:hsp sp="0.25"/>°C.</ce:note-para></ce:table-footnote>
</ce:table>
</ce:floats>
<head>
<ce:article-footnote><ce:note-para>This article is invented test data. It reports no real experiment, and its references do not exist.</ce:note-para></ce:article-footnote>
<ce:title>Organic-free gallosilicate zeolites from sodium and potassium gels</ce:title>
<ce:author-group><ce:collaboration><ce:text>Invented test data</ce:text></ce:collaboration></ce:author-group>
<ce:abstract class="author"><ce:section-title>Abstract</ce:section-title><ce:abstract-sec><ce:simple-para>Gallosilicate gels with different proportions of sodium and potassium gave natrolite, mazzite, zeolite L and TNU-1. Their carbon dioxide uptake was measured beside that of commercial 13X.</ce:simple-para></ce:abstract-sec></ce:abstract>
</head>
<body>
<ce:sections>
<ce:section id="s1"><ce:label>1</ce:label><ce:section-title>Introduction</ce:section-title>
<ce:para>Gallium often gives frameworks that aluminium does not. A gallosilicate pollucite has been synthesized with caesium hydroxide at 200<ce:hsp sp="0.25"/>°C <ce:cross-ref refid="r1">[1]</ce:cross-ref>, and Ga-ZSM-5 is readily prepared with TPABr and NaOH <ce:cross-ref refid="r2">[2]</ce:cross-ref>. The aluminosilicate gel 2 Na<ce:inf loc="post">2</ce:inf>O:Al<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">3</ce:inf>:2 SiO<ce:inf loc="post">2</ce:inf>:80 H<ce:inf loc="post">2</ce:inf>O is known to yield zeolite A within hours <ce:cross-ref refid="r3">[3]</ce:cross-ref>.</ce:para>
</ce:section>
<ce:section id="s2"><ce:label>2</ce:label><ce:section-title>Experimental procedures</ce:section-title>
<ce:section id="s2.1"><ce:label>2.1</ce:label><ce:section-title>Gallosilicates</ce:section-title>
<ce:para>Gallium oxide was dissolved in the hot alkali solution at 100<ce:hsp sp="0.25"/>°C for 12<ce:hsp sp="0.25"/>h. Ludox AS-40 was added after cooling, and the gel, <ce:italic>u</ce:italic>Na<ce:inf loc="post">2</ce:inf>O·<ce:italic>v</ce:italic>K<ce:inf loc="post">2</ce:inf>O·1.0Ga<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">3</ce:inf>·<ce:italic>s</ce:italic>SiO<ce:inf loc="post">2</ce:inf>·150H<ce:inf loc="post">2</ce:inf>O, was stirred for one day. Crystallization took place at 150<ce:hsp sp="0.25"/>°C unless <ce:cross-ref refid="t1">Table 1</ce:cross-ref><ce:float-anchor refid="t1"/> states otherwise. The solids were washed and dried at room temperature.</ce:para>
</ce:section>
<ce:section id="s2.2"><ce:label>2.2</ce:label><ce:section-title>Aluminosilicate reference</ce:section-title>
<ce:para>For comparison, an aluminosilicate zeolite L was crystallized at 170<ce:hsp sp="0.25"/>°C for 3 days from 3.0K<ce:inf loc="post">2</ce:inf>O·1.0Al<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">3</ce:inf>·10SiO<ce:inf loc="post">2</ce:inf>·150H<ce:inf loc="post">2</ce:inf>O. Portions of all samples were exchanged with 1<ce:hsp sp="0.25"/>M CaCl<ce:inf loc="post">2</ce:inf> at 80<ce:hsp sp="0.25"/>°C for 6<ce:hsp sp="0.25"/>h. Zeolite 13X was purchased.</ce:para>
</ce:section>
</ce:section>
<ce:section id="s3"><ce:label>3</ce:label><ce:section-title>Results</ce:section-title>
<ce:para>Sodium alone led to NAT or MAZ, depending on the alkalinity and temperature, and potassium alone to CGS or LTL. The gel with the least alkali did not crystallize.</ce:para>
</ce:section>
<ce:section id="s4"><ce:label>4</ce:label><ce:section-title>Conclusions</ce:section-title>
<ce:para>Four gallosilicate frameworks are accessible with no organic agent.</ce:para>
</ce:section>
</ce:sections>
</body>
<tail>
<ce:bibliography><ce:section-title>References</ce:section-title><ce:bibliography-sec>
<ce:bib-reference id="r1"><ce:label>[1]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Caesium gallosilicates</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2003</sb:date></sb:issue><ce:doi>10.5555/cited.2004.1</ce:doi></sb:host></sb:reference></ce:bib-reference>
<ce:bib-reference id="r2"><ce:label>[2]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Gallium in MFI</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2006</sb:date></sb:issue><ce:doi>10.5555/cited.2004.2</ce:doi></sb:host></sb:reference></ce:bib-reference>
<ce:bib-reference id="r3"><ce:label>[3]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Kinetics of zeolite A formation</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2009</sb:date></sb:issue><ce:doi>10.5555/cited.2004.3</ce:doi></sb:host></sb:reference></ce:bib-reference>
</ce:bibliography-sec></ce:bibliography>
</tail>
</article>
</xocs:serial-item>
</xocs:doc>
</originalText>
</full-text-retrieval-response>
