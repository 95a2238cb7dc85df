[(line_comment) (block_comment)] @comment
[(string_fragment) (multiline_string_fragment)] @string
(import_declaration) @import

; Parts
[(formal_parameter) (spread_parameter)] @parameter
(formal_parameter type: (_) name: (_) @parameter.name)
(spread_parameter "..." @parameter.rest (variable_declarator name: (_) @parameter.name))
[(method_declaration) (lambda_expression)] @closure
(lambda_expression parameters: (_) @bound)
(return_statement (_) @returned)
(argument_list) @arguments
(throw_statement (_) @raised)

; Defaults
(assignment_expression left: [(identifier) @key (field_access field: (_) @key)] "=" right: (_) @assigned)

; Definitions
(method_declaration type: (_) @returns name: (_) @name parameters: (_) @parameters) @function
(constructor_declaration name: (_) @name parameters: (_) @parameters) @function
(annotation_type_element_declaration type: (_) @returns name: (_) @name value: (_)? @value) @field
(class_declaration name: (_) @name superclass: (_)? @bases interfaces: (_)? @bases) @class
(interface_declaration name: (_) @name (extends_interfaces)? @bases) @class
(enum_declaration name: (_) @name interfaces: (_)? @bases) @class
(annotation_type_declaration name: (_) @name) @class
(record_declaration name: (_) @name parameters: (_) @parameters interfaces: (_)? @bases) @class
(record_declaration parameters: (_ (formal_parameter type: (_) @returns name: (_) @name) @field))
(field_declaration
  type: (_) @returns declarator: (variable_declarator name: (_) @name value: (_)? @value)) @variable
(constant_declaration
  type: (_) @returns declarator: (variable_declarator name: (_) @name value: (_)? @value)) @variable
(enum_constant name: (_) @name arguments: (_)? @value) @variable
