(comment) @comment
(string_content) @string
(preproc_include) @import

; Parts
(parameter_list [(_) "..."] @parameter)
(preproc_params [(identifier) @parameter.name "..."] @parameter)
(parameter_declaration declarator: (identifier) @parameter.name)
(pointer_declarator declarator: (identifier) @parameter.name)
(array_declarator declarator: (identifier) @parameter.name)
(function_declarator declarator: (identifier) @parameter.name)
(parenthesized_declarator (identifier) @parameter.name)
(return_statement (_) @returned)
(argument_list) @arguments

; Defaults
(assignment_expression left: [(identifier) @key (field_expression field: (_) @key)] "=" right: (_) @assigned)

; Definitions
(function_definition declarator: (_) @declarator) @function
(declaration declarator: (_) @declarator) @variable
(field_declaration declarator: (_) @declarator) @variable
(type_definition declarator: (_) @declarator) @type
(struct_specifier name: (type_identifier) @name body: (_)) @class
(union_specifier name: (_) @name body: (_)) @class
(enum_specifier name: (_) @name body: (_)) @class
(enumerator name: (_) @name value: (_)? @value) @variable
(preproc_def name: (_) @name value: (_)? @value) @macro
(preproc_function_def name: (_) @name parameters: (_) @parameters) @macro
