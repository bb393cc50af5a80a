<?xml version="1.0" encoding="UTF-8"?>
<!-- This article is invented test data. It reports no real experiment, and its references do not exist. -->
<xocs:doc xmlns:xocs="http://www.elsevier.com/xml/xocs/dtd" xmlns="http://www.elsevier.com/xml/ja/dtd" xmlns:ce="http://www.elsevier.com/xml/common/dtd" xmlns:sb="http://www.elsevier.com/xml/common/struct-bib/dtd">
<xocs:meta><xocs:srctitle>Journal of Invented Porous Solids</xocs:srctitle><xocs:doi>10.5555/invented.2002</xocs:doi><xocs:cover-date-year>2023</xocs:cover-date-year></xocs:meta>
<xocs:serial-item>
<article version="5.5" xml:lang="en" docsubtype="fla">
<item-info><jid>INVENT</jid><aid>2002</aid><ce:pii>S0000-0000(23)02002-0</ce:pii><ce:doi>10.5555/invented.2002</ce:doi><ce:copyright type="unknown" year="2023"/></item-info>
<ce:floats>
<ce:table xmlns="http://www.elsevier.com/xml/common/cals/dtd" id="t1" frame="topbot"><ce:label>Table 1</ce:label>
<ce:caption><ce:simple-para>Influence of the amine on the product.<ce:cross-ref refid="t1a"><ce:sup loc="post">a</ce:sup></ce:cross-ref></ce:simple-para></ce:caption>
<tgroup cols="6">
<colspec colnum="1" colname="col1"/><colspec colnum="2" colname="col2"/><colspec colnum="3" colname="col3"/><colspec colnum="4" colname="col4"/><colspec colnum="5" colname="col5"/><colspec colnum="6" colname="col6"/>
<thead>
<row><ce:entry>Exp.</ce:entry><ce:entry>Amine (R)</ce:entry><ce:entry><ce:italic>m</ce:italic></ce:entry><ce:entry><ce:italic>n</ce:italic></ce:entry><ce:entry>Temperature (°C)</ce:entry><ce:entry>Product</ce:entry></row>
</thead>
<tbody>
<row><ce:entry>1</ce:entry><ce:entry morerows="3">DPA</ce:entry><ce:entry>1.2</ce:entry><ce:entry>0</ce:entry><ce:entry morerows="2">190</ce:entry><ce:entry>AlPO-11</ce:entry></row>
<row><ce:entry>2</ce:entry><ce:entry>1.2</ce:entry><ce:entry>0.4</ce:entry><ce:entry>SAPO-11</ce:entry></row>
<row><ce:entry>3</ce:entry><ce:entry>4.0</ce:entry><ce:entry>0.1</ce:entry><ce:entry>SAPO-41 + SAPO-11<ce:cross-ref refid="t1b"><ce:sup loc="post">b</ce:sup></ce:cross-ref></ce:entry></row>
<row><ce:entry>4</ce:entry><ce:entry>1.2</ce:entry><ce:entry>0.4</ce:entry><ce:entry>140</ce:entry><ce:entry>Amorphous</ce:entry></row>
<row><ce:entry>5</ce:entry><ce:entry>DBA</ce:entry><ce:entry>1.4</ce:entry><ce:entry>0.4</ce:entry><ce:entry>180</ce:entry><ce:entry>SAPO-31</ce:entry></row>
<row><ce:entry>6</ce:entry><ce:entry>DEA</ce:entry><ce:entry>2.0</ce:entry><ce:entry>0.6</ce:entry><ce:entry>200</ce:entry><ce:entry>SAPO-34</ce:entry></row>
</tbody>
</tgroup>
<ce:table-footnote id="t1a"><ce:label>a</ce:label><ce:note-para>Gel: <ce:italic>m</ce:italic> R : 1.0 Al<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">3</ce:inf> : 1.0 P<ce:inf loc="post">2</ce:inf>O<ce:inf loc="post">5</ce:inf> : <ce:italic>n</ce:italic> SiO<ce:inf loc="post">2</ce:inf> : 55 H<ce:inf loc="post">2</ce:inf>O.</ce:note-para></ce:table-footnote>
<ce:table-footnote id="t1b"><ce:label>b</ce:label><ce:note-para>About 15% of the latter.</ce:note-para></ce:table-footnote>
</ce:table>
<ce:table xmlns="http://www.elsevier.com/xml/common/cals/dtd" id="t2" frame="topbot"><ce:label>Table 2</ce:label>
<ce:caption><ce:simple-para>Isomer yield at 90% conversion.</ce:simple-para></ce:caption>
<tgroup cols="3">
<colspec colnum="1" colname="col1"/><colspec colnum="2" colname="col2"/><colspec colnum="3" colname="col3"/>
<thead>
<row><ce:entry colname="col1">Catalyst</ce:entry><ce:entry colname="col2"><ce:italic>T</ce:italic> (°C)</ce:entry><ce:entry colname="col3">Yield (%)</ce:entry></row>
</thead>
<tbody>
<row><ce:entry colname="col1">Pt/SAPO-11</ce:entry><ce:entry colname="col2">340</ce:entry><ce:entry colname="col3">81</ce:entry></row>
<row><ce:entry colname="col1">Pt/SAPO-31</ce:entry><ce:entry colname="col2">330</ce:entry><ce:entry colname="col3">77</ce:entry></row>
<row><ce:entry colname="col1">Pt/ZSM-23</ce:entry><ce:entry colname="col2">290</ce:entry><ce:entry colname="col3">72</ce:entry></row>
</tbody>
</tgroup>
</ce:table>
</ce:floats>
<head>
<ce:article-footnote><ce:note-para>This article is invented test data. It reports no real experiment, and its references do not exist.</ce:note-para></ce:article-footnote>
<ce:title>Secondary amines as templates for medium-pore silicoaluminophosphates</ce:title>
<ce:author-group><ce:collaboration><ce:text>Invented test data</ce:text></ce:collaboration></ce:author-group>
<ce:abstract class="author"><ce:section-title>Abstract</ce:section-title><ce:abstract-sec><ce:simple-para>Three amines were compared in one gel system. The products were loaded with platinum and tested in the isomerization of hexadecane.</ce:simple-para></ce:abstract-sec></ce:abstract>
</head>
<body>
<ce:sections>
<ce:section id="s1"><ce:label>1</ce:label><ce:section-title>Introduction</ce:section-title>
<ce:para>One-dimensional ten-ring sieves are the best dewaxing catalysts. ZSM-22 is crystallized from potassium aluminosilicate gels containing diaminohexane <ce:cross-ref refid="r1">[1]</ce:cross-ref>, and SAPO-40 was reported to form with TPAOH at 200<ce:hsp sp="0.25"/>°C in 6 days <ce:cross-ref refid="r2">[2]</ce:cross-ref>. Cobalt has also been introduced into AlPO-31 <ce:cross-ref refid="r3">[3]</ce:cross-ref>.</ce:para>
</ce:section>
<ce:section id="s2"><ce:label>2</ce:label><ce:section-title>Experimental</ce:section-title>
<ce:section id="s2.1"><ce:label>2.1</ce:label><ce:section-title>Synthesis</ce:section-title>
<ce:para>Aluminium isopropoxide was hydrolysed in dilute H<ce:inf loc="post">3</ce:inf>PO<ce:inf loc="post">4</ce:inf>, and silica sol and the amine were added in turn. The amines were dipropylamine (DPA), dibutylamine (DBA) and diethylamine (DEA). <ce:cross-ref refid="t1">Table 1</ce:cross-ref><ce:float-anchor refid="t1"/> lists the gels, all of which were heated for 48<ce:hsp sp="0.25"/>h. The solids were dried at 120<ce:hsp sp="0.25"/>°C for 8<ce:hsp sp="0.25"/>h and calcined at 600<ce:hsp sp="0.25"/>°C for 6<ce:hsp sp="0.25"/>h.</ce:para>
</ce:section>
<ce:section id="s2.2"><ce:label>2.2</ce:label><ce:section-title>Catalyst preparation</ce:section-title>
<ce:para>The sieves, and a ZSM-23 received from a refinery, were bound with 30% alumina and impregnated with 0.5<ce:hsp sp="0.25"/>wt% Pt. They were reduced at 400<ce:hsp sp="0.25"/>°C for 4<ce:hsp sp="0.25"/>h.</ce:para>
</ce:section>
</ce:section>
<ce:section id="s3"><ce:label>3</ce:label><ce:section-title>Results and discussion</ce:section-title>
<ce:para>DPA gave the AEL framework with or without silicon, and AFO when used in excess. The smallest amine gave a cage structure. At 140<ce:hsp sp="0.25"/>°C the gel remained uncrystallized. Selectivities are shown in <ce:cross-ref refid="t2">Table 2</ce:cross-ref><ce:float-anchor refid="t2"/>.</ce:para>
</ce:section>
<ce:section id="s4"><ce:label>4</ce:label><ce:section-title>Conclusions</ce:section-title>
<ce:para>The length of the alkyl chains sets the pore system.</ce:para>
</ce:section>
</ce:sections>
</body>
<tail>
<ce:bibliography><ce:section-title>References</ce:section-title><ce:bibliography-sec>
<ce:bib-reference id="r1"><ce:label>[1]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Dewaxing over ZSM-22</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2003</sb:date></sb:issue><ce:doi>10.5555/cited.2002.1</ce:doi></sb:host></sb:reference></ce:bib-reference>
<ce:bib-reference id="r2"><ce:label>[2]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Crystallization of SAPO-40</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2006</sb:date></sb:issue><ce:doi>10.5555/cited.2002.2</ce:doi></sb:host></sb:reference></ce:bib-reference>
<ce:bib-reference id="r3"><ce:label>[3]</ce:label><sb:reference><sb:contribution><sb:title><sb:maintitle>Cobalt in the ATO framework</sb:maintitle></sb:title></sb:contribution><sb:host><sb:issue><sb:series><sb:title><sb:maintitle>Invented Letters</sb:maintitle></sb:title></sb:series><sb:date>2009</sb:date></sb:issue><ce:doi>10.5555/cited.2002.3</ce:doi></sb:host></sb:reference></ce:bib-reference>
</ce:bibliography-sec></ce:bibliography>
</tail>
</article>
</xocs:serial-item>
</xocs:doc>
