<?xml version="1.0" encoding="UTF-8"?>
<!-- This article is invented test data. It reports no real experiment, and its references do not exist. -->
<xocs:doc xmlns:xocs="http://www.elsevier.com/xml/xocs/dtd" xmlns="http://www.elsevier.com/xml/ja/dtd" xmlns:ce="http://www.elsevier.com/xml/common/dtd" xmlns:sb="http://www.elsevier.com/xml/common/struct-bib/dtd">
<xocs:meta><xocs:srctitle>Journal of Invented Porous Solids</xocs:srctitle><xocs:doi>10.5555/invented.1004</xocs:doi><xocs:cover-date-year>2023</xocs:cover-date-year></xocs:meta>
<xocs:serial-item>
<article version="5.5" xml:lang="en" docsubtype="fla">
<item-info><jid>INVENT</jid><aid>1004</aid><ce:pii>S0000-0000(23)01004-0</ce:pii><ce:doi>10.5555/invented.1004</ce:doi><ce:copyright type="unknown" year="2023"/></item-info>
<ce:floats>
<ce:table xmlns="http://www.elsevier.com/xml/common/cals/dtd" id="t1" frame="topbot"><ce:label>Table 1</ce:label>
<ce:caption><ce:simple-para>Syntheses with HMI.</ce:simple-para></ce:caption>
<tgroup cols="7">
<colspec colnum="1" colname="col1"/><colspec colnum="2" colname="col2"/><colspec colnum="3" colname="col3"/><colspec colnum="4" colname="col4"/><colspec colnum="5" colname="col5"/><colspec colnum="6" colname="col6"/><colspec colnum="7" colname="col7"/>
<thead>
<row><ce:entry>No.</ce:entry><ce:entry><ce:italic>a</ce:italic></ce:entry><ce:entry><ce:italic>b</ce:italic></ce:entry><ce:entry><ce:italic>c</ce:italic></ce:entry><ce:entry><ce:italic>T</ce:italic> (K)</ce:entry><ce:entry><ce:italic>t</ce:italic> (days)</ce:entry><ce:entry>Product</ce:entry></row>
</thead>
<tbody>
<row><ce:entry namest="col1" nameend="col7">Single element</ce:entry></row>
<row><ce:entry>1</ce:entry><ce:entry>0.1</ce:entry><ce:entry>0</ce:entry><ce:entry>0</ce:entry><ce:entry morerows="2">423</ce:entry><ce:entry>9</ce:entry><ce:entry>ERB-1</ce:entry></row>
<row><ce:entry>2</ce:entry><ce:entry>0</ce:entry><ce:entry>0.025</ce:entry><ce:entry>0</ce:entry><ce:entry>10</ce:entry><ce:entry>Ga-MCM-22</ce:entry></row>
<row><ce:entry>3</ce:entry><ce:entry>0</ce:entry><ce:entry>0</ce:entry><ce:entry>0.025</ce:entry><ce:entry>7</ce:entry><ce:entry>MCM-22</ce:entry></row>
<row><ce:entry>4</ce:entry><ce:entry>0</ce:entry><ce:entry>0.025</ce:entry><ce:entry>0</ce:entry><ce:entry>448</ce:entry><ce:entry>7<ce:cross-ref refid="t1a"><ce:sup loc="post">a</ce:sup></ce:cross-ref></ce:entry><ce:entry>MCM-22 + ZSM-35</ce:entry></row>
<row><ce:entry namest="col1" nameend="col7">Two elements or none</ce:entry></row>
<row><ce:entry>5</ce:entry><ce:entry>0.05</ce:entry><ce:entry>0</ce:entry><ce:entry>0.01</ce:entry><ce:entry morerows="1">423</ce:entry><ce:entry>7</ce:entry><ce:entry>MCM-22</ce:entry></row>
<row><ce:entry>6</ce:entry><ce:entry>0</ce:entry><ce:entry>0</ce:entry><ce:entry>0</ce:entry><ce:entry>14</ce:entry><ce:entry>Kenyaite</ce:entry></row>
</tbody>
</tgroup>
<ce:table-footnote id="t1a"><ce:label>a</ce:label><ce:note-para>Static.</ce:note-para></ce:table-footnote>
</ce:table>
</ce:floats>
<head>
<ce:article-footnote><ce:note-para>This article is invented test data. It reports no real experiment, and its references do not exist.</ce:note-para></ce:article-footnote>
<ce:title>Boron, gallium and aluminium in hexamethyleneimine gels</ce:title>
<ce:author-group><ce:collaboration><ce:text>Invented test data</ce:text></ce:collaboration></ce:author-group>
<ce:abstract class="author"><ce:section-title>Abstract</ce:section-title><ce:abstract-sec><ce:simple-para>The MWW framework was crystallized with three trivalent elements. The products were compared with two MFI reference catalysts.</ce:simple-para></ce:abstract-sec></ce:abstract>
</head>
<body>
<ce:sections>
<ce:section id="s1"><ce:label>1</ce:label><ce:section-title>Introduction</ce:section-title>
<ce:para>MCM-22 was originally obtained from sodium aluminosilicate gels at 150<ce:hsp sp="0.25"/>°C <ce:cross-ref refid="r1">[1]</ce:cross-ref>. An iron analogue needs potassium <ce:cross-ref refid="r2">[2]</ce:cross-ref>, and Sn-Beta, another Lewis acid, is crystallized in fluoride media over several weeks <ce:cross-ref refid="r3">[3]</ce:cross-ref>. No study has compared the trivalent elements under one set of conditions.</ce:para>
</ce:section>
<ce:section id="s2"><ce:label>2</ce:label><ce:section-title>Experimental</ce:section-title>
<ce:section id="s2.1"><ce:label>2.1</ce:label><ce:section-title>MWW zeolites</ce:section-title>
<ce:para>Sodium hydroxide and the source of the trivalent element (boric acid, gallium nitrate or aluminium sulfate) were dissolved in water. Hexamethyleneimine (HMI) and fumed silica were added to give SiO<ce:inf loc="post">2</ce:inf>:<ce:italic>a</ce:italic>B<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">3</ce:inf>:<ce:italic>b</ce:italic>Ga<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">3</ce:inf>:<ce:italic>c</ce:italic>Al<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">3</ce:inf>:0.1Na<ce:inf loc="post">2</ce:inf>O:0.5HMI:40H<ce:inf loc="post">2</ce:inf>O. After ageing at 30<ce:hsp sp="0.25"/>°C for 3<ce:hsp sp="0.25"/>h, the gels were rotated at 60<ce:hsp sp="0.25"/>rpm as specified in <ce:cross-ref refid="t1">Table 1</ce:cross-ref><ce:float-anchor refid="t1"/>. The solids were calcined at 540<ce:hsp sp="0.25"/>°C for 10<ce:hsp sp="0.25"/>h and exchanged with NH<ce:inf loc="post">4</ce:inf>Cl.</ce:para>
</ce:section>
<ce:section id="s2.2"><ce:label>2.2</ce:label><ce:section-title>Reference catalysts</ce:section-title>
<ce:para>TS-1 was synthesized from 10.4<ce:hsp sp="0.25"/>g of TEOS, 0.43<ce:hsp sp="0.25"/>g of titanium butoxide and 12<ce:hsp sp="0.25"/>g of 25% tetrapropylammonium hydroxide (TPAOH), heated at 170<ce:hsp sp="0.25"/>°C for 48<ce:hsp sp="0.25"/>h. Silicalite-1 was a commercial sample. Pt/MCM-22 was prepared by impregnation with H<ce:inf loc="post">2</ce:inf>PtCl<ce:inf loc="post">6</ce:inf>.</ce:para>
</ce:section>
</ce:section>
<ce:section id="s3"><ce:label>3</ce:label><ce:section-title>Results and discussion</ce:section-title>
<ce:para>All three elements gave the layered MWW precursor, although the gallium gel turned partly into ferrierite when it was overheated. With no trivalent element, the layered silicate kenyaite was formed.</ce:para>
</ce:section>
<ce:section id="s4"><ce:label>4</ce:label><ce:section-title>Conclusions</ce:section-title>
<ce:para>Acid strength rises from boron through gallium to aluminium.</ce:para>
</ce:section>
</ce:sections>
</body>
<tail>
<ce:bibliography><ce:section-title>References</ce:section-title><ce:bibliography-sec>
<ce:bib-reference id="r1"><ce:label>[1]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>The first MWW aluminosilicate</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2003</sb:date></sb:issue><ce:doi>10.5555/cited.1004.1</ce:doi></sb:host></sb:reference></ce:bib-reference>
<ce:bib-reference id="r2"><ce:label>[2]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Iron in MCM-22</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2006</sb:date></sb:issue><ce:doi>10.5555/cited.1004.2</ce:doi></sb:host></sb:reference></ce:bib-reference>
<ce:bib-reference id="r3"><ce:label>[3]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Tin in zeolite beta</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2009</sb:date></sb:issue><ce:doi>10.5555/cited.1004.3</ce:doi></sb:host></sb:reference></ce:bib-reference>
</ce:bibliography-sec></ce:bibliography>
</tail>
</article>
</xocs:serial-item>
</xocs:doc>
