<?xml version="1.0" encoding="UTF-8"?>
<!-- SPSS and CSV files are known to the system already. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-crosscut">
    <comment>Crosscut project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="crosscut"/>
    <glob pattern="*.crosscut"/>
  </mime-type>
  <mime-type type="application/x-stata-dta">
    <comment>Stata data</comment>
    <glob pattern="*.dta"/>
  </mime-type>
  <mime-type type="application/x-sas-data">
    <comment>SAS data</comment>
    <glob pattern="*.sas7bdat"/>
  </mime-type>
  <mime-type type="application/x-sas-xport">
    <comment>SAS transport file</comment>
    <glob pattern="*.xpt"/>
  </mime-type>
</mime-info>
