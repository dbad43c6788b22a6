"""VASSAL logs (.vlog) and saves (.vsav), of any module."""
